import os
import shutil
import tempfile
from pathlib import Path

import notebooks


def serve(port: int, token: str, *, browser: bool) -> None:
    from voila.app import Voila

    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(notebooks.__file__).parent / "page.ipynb", folder)
        os.chdir(folder)
        print(f"http://127.0.0.1:{port}/?token={token}", flush=True)
        Voila.launch_instance(
            [
                "page.ipynb",
                f"--port={port}",
                f"--token={token}",
                "--Voila.ip=127.0.0.1",
                f"--Voila.open_browser={browser}",
            ]
        )
