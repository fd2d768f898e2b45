"""Baccarat shoes and their hands."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_COUNTS = (
    "hands player banker tie gaps with_cards naturals player_pairs banker_pairs dragon7s panda8s "
    "hands_bet profit_cents undos corrections insertions"
)


def upgrade() -> None:
    op.create_table(
        "shoes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("variant", sa.String(), nullable=False),
        sa.Column("decks", sa.Integer(), nullable=False),
        sa.Column("burn_card", sa.String(), nullable=True),
        sa.Column("cut", sa.Integer(), nullable=True),
        sa.Column("notes", sa.String(), nullable=True),
        sa.Column("started_at", sa.String(), nullable=False),
        sa.Column("utc_offset_minutes", sa.Integer(), nullable=False),
        sa.Column("finished_at", sa.String(), nullable=True),
        sa.Column("void_reason", sa.String(), nullable=True),
        sa.Column("import_id", sa.String(), nullable=True),
        sa.Column("last_position", sa.Integer(), nullable=False),
        sa.Column("results", sa.String(), nullable=False),
        sa.Column("cards_seen", sa.LargeBinary(), nullable=False),
        sa.Column("stakes", sa.JSON(), nullable=False),
        sa.Column("stake_products", sa.JSON(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in _COUNTS.split()),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_shoes_import_id")),
        sa.ForeignKeyConstraint(["session_id"], ["sessions.id"], name=op.f("fk_shoes_session_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shoes")),
    )
    op.create_index(op.f("ix_shoes_seq"), "shoes", ["seq"], unique=False)
    op.create_index(op.f("ix_shoes_session_id"), "shoes", ["session_id"], unique=False)
    op.create_table(
        "hands",
        sa.Column("shoe_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("word", sa.String(), nullable=False),
        sa.Column("first_word", sa.String(), nullable=False),
        sa.Column("bets", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("inserted", sa.Boolean(), nullable=False),
        sa.Column("dealt_at", sa.String(), nullable=True),
        sa.Column("import_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_hands_import_id")),
        sa.ForeignKeyConstraint(["shoe_id"], ["shoes.id"], name=op.f("fk_hands_shoe_id")),
        sa.PrimaryKeyConstraint("shoe_id", "id", name=op.f("pk_hands")),
        sqlite_with_rowid=False,
    )
