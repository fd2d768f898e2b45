"""Named JSON values that are no part of the record, and so stay outside the journal."""

from typing import Any

from sqlalchemy import JSON, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from tracker.store.columns import Base
from tracker.store.database import Transaction


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(JSON)


def get_setting(tx: Transaction, name: str) -> Any:
    """The stored value, or None."""
    return tx.scalar(select(Setting.value).where(Setting.name == name))


def settings_under(tx: Transaction, prefix: str) -> dict[str, Any]:
    """All values whose name starts with `prefix`, by the rest of the name."""
    matching = select(Setting).where(Setting.name.startswith(prefix, autoescape=True))
    rows = tx.scalars(matching.order_by(Setting.name))
    return {row.name.removeprefix(prefix): row.value for row in rows}


def put_setting(tx: Transaction, name: str, value: Any) -> None:
    tx.merge(Setting(name=name, value=value))


def drop_setting(tx: Transaction, name: str) -> None:
    tx.execute(delete(Setting).where(Setting.name == name))
