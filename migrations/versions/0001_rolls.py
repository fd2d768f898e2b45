"""The journal, shooters, sessions, roll sets, rolls, imports, settings and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("file_name", sa.String(), nullable=True),
        sa.Column("sha256", sa.String(), nullable=False),
        sa.Column("imported_at", sa.String(), nullable=False),
        sa.Column("void_reason", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imports")),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("study", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("parameters", sa.JSON(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("version", sa.String(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("created_at", sa.String(), nullable=False),
        sa.Column("result", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("error", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_jobs")),
    )
    op.create_index(op.f("ix_jobs_created_at"), "jobs", ["created_at"], unique=False)
    op.create_table(
        "journal",
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("private", sa.String(), nullable=True),
        sa.Column("hash", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("seq", name=op.f("pk_journal")),
        sa.UniqueConstraint("key", name=op.f("uq_journal_key")),
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_settings")),
    )
    op.create_table(
        "shooters",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("folded_name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shooters")),
        sa.UniqueConstraint("folded_name", name=op.f("uq_shooters_folded_name")),
    )
    op.create_table(
        "fresh_starts",
        sa.Column("shooter_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("declared_at", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["shooter_id"], ["shooters.id"], name=op.f("fk_fresh_starts_shooter_id")
        ),
        sa.PrimaryKeyConstraint("shooter_id", "number", name=op.f("pk_fresh_starts")),
    )
    op.create_table(
        "sessions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("shooter_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("started_at", sa.String(), nullable=False),
        sa.Column("utc_offset_minutes", sa.Integer(), nullable=False),
        sa.Column("place", sa.String(), nullable=True),
        sa.Column("notes", sa.String(), nullable=True),
        sa.Column("buy_in_cents", sa.Integer(), nullable=True),
        sa.Column("cash_out_cents", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["shooter_id"], ["shooters.id"], name=op.f("fk_sessions_shooter_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sessions")),
    )
    op.create_index(op.f("ix_sessions_date"), "sessions", ["date"], unique=False)
    op.create_index(op.f("ix_sessions_shooter_id"), "sessions", ["shooter_id"], unique=False)
    op.create_table(
        "roll_sets",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("session_id", sa.String(), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("planned_rolls", sa.Integer(), nullable=True),
        sa.Column("dice_set", sa.String(), nullable=False),
        sa.Column("situation_sets", sa.JSON(), nullable=False),
        sa.Column("told_apart", sa.Boolean(), nullable=False),
        sa.Column("grip", sa.String(), nullable=True),
        sa.Column("table", sa.String(), nullable=True),
        sa.Column("position", sa.String(), nullable=True),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("notes", sa.String(), nullable=True),
        sa.Column("started_at", sa.String(), nullable=False),
        sa.Column("utc_offset_minutes", sa.Integer(), nullable=False),
        sa.Column("finished_at", sa.String(), nullable=True),
        sa.Column("void_reason", sa.String(), nullable=True),
        sa.Column("import_id", sa.String(), nullable=True),
        sa.Column("counts_only", sa.Boolean(), nullable=False),
        sa.Column("era", sa.Integer(), nullable=False),
        sa.Column("last_position", sa.Integer(), nullable=False),
        sa.Column("rolls", sa.Integer(), nullable=False),
        sa.Column("totalled", sa.Integer(), nullable=False),
        sa.Column("sevens", sa.Integer(), nullable=False),
        sa.Column("classified", sa.Integer(), nullable=False),
        sa.Column("on_axis", sa.Integer(), nullable=False),
        sa.Column("zero_pitch", sa.Integer(), nullable=False),
        sa.Column("double_pitch", sa.Integer(), nullable=False),
        sa.Column("one_off", sa.Integer(), nullable=False),
        sa.Column("both_off", sa.Integer(), nullable=False),
        sa.Column("come_out_rolls", sa.Integer(), nullable=False),
        sa.Column("come_out_sevens", sa.Integer(), nullable=False),
        sa.Column("point_rolls", sa.Integer(), nullable=False),
        sa.Column("points_made", sa.Integer(), nullable=False),
        sa.Column("seven_outs", sa.Integer(), nullable=False),
        sa.Column("point", sa.Integer(), nullable=True),
        sa.Column("results", sa.LargeBinary(), nullable=False),
        sa.Column("first_classified", sa.Integer(), nullable=False),
        sa.Column("first_on_axis", sa.Integer(), nullable=False),
        sa.Column("first_zero_pitch", sa.Integer(), nullable=False),
        sa.Column("first_double_pitch", sa.Integer(), nullable=False),
        sa.Column("undos", sa.Integer(), nullable=False),
        sa.Column("corrections", sa.Integer(), nullable=False),
        sa.Column("insertions", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_roll_sets_import_id")),
        sa.ForeignKeyConstraint(
            ["session_id"], ["sessions.id"], name=op.f("fk_roll_sets_session_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_roll_sets")),
    )
    op.create_index(op.f("ix_roll_sets_seq"), "roll_sets", ["seq"], unique=False)
    op.create_index(op.f("ix_roll_sets_session_id"), "roll_sets", ["session_id"], unique=False)
    op.create_table(
        "rolls",
        sa.Column("roll_set_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("left", sa.Integer(), nullable=True),
        sa.Column("right", sa.Integer(), nullable=True),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("first_left", sa.Integer(), nullable=True),
        sa.Column("first_right", sa.Integer(), nullable=True),
        sa.Column("first_total", sa.Integer(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("inserted", sa.Boolean(), nullable=False),
        sa.Column("rolled_at", sa.String(), nullable=True),
        sa.Column("import_id", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name=op.f("fk_rolls_import_id")),
        sa.ForeignKeyConstraint(
            ["roll_set_id"], ["roll_sets.id"], name=op.f("fk_rolls_roll_set_id")
        ),
        sa.PrimaryKeyConstraint("roll_set_id", "id", name=op.f("pk_rolls")),
        sqlite_with_rowid=False,
    )
    for verb in ("update", "delete"):
        op.execute(
            f"CREATE TRIGGER journal_no_{verb} BEFORE {verb} ON journal "
            "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END"
        )
