import random
import subprocess
import sys

from tests.faults.recorders import recording
from tests.running import CHECKOUT, wait_until

IMPORTED = 20_000


def test_sixteen_clients_record_through_a_simulation_an_export_and_an_import(
    server, cli, db_path, tmp_path
):
    dice = random.Random(16)
    old_log = tmp_path / "old.txt"
    old_log.write_text(
        " ".join(f"{dice.randint(1, 6)}-{dice.randint(1, 6)}" for _ in range(IMPORTED))
    )
    run = server.submit("/tools/burn", shoes="1B")["location"]
    wait_until(lambda: server.get(f"{run}/progress")["share_done"])

    with recording(server, 16, retries=False) as recorders:
        wait_until(lambda: all(recorder.acknowledged for recorder in recorders))
        command = [sys.executable, "-m", "tracker", "import", old_log, "--shooter", "Old"]
        with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.DEVNULL) as importing:
            bundles = [server.get("/export/bundle")]
            while importing.poll() is None:
                bundles.append(server.get("/export/bundle"))
        assert importing.returncode == 0
        assert server.get(f"{run}/progress")["status"] == "running"

    assert server.get("/api/v1/report?shooter=Old")["rolls"] == IMPORTED
    assert "locked" not in server.output
    assert "Traceback" not in server.output
    (tmp_path / "audit.zip").write_bytes(bundles[-1])
    assert cli("verify", tmp_path / "audit.zip").exit_code == 0
