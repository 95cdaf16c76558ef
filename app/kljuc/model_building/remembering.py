"""Keep what the encoder gives on disk, so that only the first build waits for it."""

from collections.abc import Sequence
from hashlib import sha256

import numpy as np
from platformdirs import user_cache_path

from kljuc.encoder.files import REVISION, encoder_folder
from kljuc.encoder.transformer import Encoder
from kljuc.kernels.jit import Floats


class RememberingEncoder(Encoder):
    def __init__(self) -> None:
        super().__init__(encoder_folder())
        self._folder = user_cache_path("kljuc") / f"encoded-{REVISION[:12]}"
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, words: Sequence[str]) -> Floats:
        path = self._folder / f"{sha256(ascii(words).encode()).hexdigest()}.npy"
        if not path.exists():
            np.save(
                draft := path.with_suffix(".draft.npy"), super().encode(words).astype(np.float16)
            )
            draft.replace(path)
        return np.asarray(np.load(path), np.float32)
