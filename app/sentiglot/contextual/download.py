"""Fetching a pinned sentence encoder from the Hugging Face Hub, and preparing it in a folder."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import hf_hub_download

from sentiglot.contextual.conversion import convert
from sentiglot.contextual.encoder import DESCRIPTION, PIECES
from sentiglot.errors import SentiglotError


def download(name: str, folder: Path) -> None:
    """Prepares the encoder of this name, as `repository@revision`, in place of any other."""
    # A name such as config.json may well be the user's own.
    if not (folder / DESCRIPTION).exists() and any(folder.glob("[!.]*")):
        raise SentiglotError(f"{folder} holds other files. Name an empty folder, or a new one.")
    folder.mkdir(parents=True, exist_ok=True)
    config, pieces, weights = (
        _fetch(name, file) for file in ("config.json", PIECES, "model.safetensors")
    )
    with TemporaryDirectory(dir=folder, prefix=".") as temporary:
        scratch = Path(temporary)
        description = {"name": name, "dimensions": convert(config, weights, scratch)}
        shutil.copyfile(pieces, scratch / PIECES)
        (scratch / DESCRIPTION).write_text(json.dumps(description), "utf-8")
        # The description comes last, since it is the sign that the folder is complete.
        for file in sorted(scratch.iterdir(), key=lambda file: file.name == DESCRIPTION):
            file.replace(folder / file.name)


def _fetch(name: str, file: str) -> Path:
    """The Hub's client shows progress, and keeps the file in its cache."""
    repository, revision = name.split("@")
    try:
        return Path(hf_hub_download(repository, file, revision=revision))
    except Exception as error:
        # The client's errors have no common base: some are those of its HTTP library.
        cause = str(error).partition("\n")[0]
        raise SentiglotError(
            f"Could not fetch {file} of {repository}: {cause} Without a network, run "
            "`sentiglot download-model --to FOLDER` on another machine, copy the folder here, "
            "and set SENTIGLOT_MODEL_DIR to it."
        ) from error
