"""XLM-RoBERTa, frozen and cut off at the layer that knows most about keyphrases."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock

import numpy as np
import torch
from tokenizers import Tokenizer
from transformers import XLMRobertaModel
from transformers.utils import logging

from kljuc.encoder import WIDTH
from kljuc.encoder.files import REPOSITORY, NoEncoderError, encoder_folder
from kljuc.kernels.jit import Floats

_LAYERS = 9
_MOST_PIECES = 512

_loading = Lock()


class Encoder:
    def __init__(self, folder: Path) -> None:
        logging.set_verbosity_error()  # or it lists the layers that are left out
        logging.disable_progress_bar()
        # Three times as fast where the processor has instructions for it, and far slower where not.
        halved = torch.cpu.get_capabilities().get("avx512_bf16")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.enable_truncation(_MOST_PIECES)
        self._model = XLMRobertaModel.from_pretrained(
            folder,
            num_hidden_layers=_LAYERS,
            add_pooling_layer=False,
            dtype=torch.bfloat16 if halved else torch.float32,
        )
        self._running = Lock()  # one passage already takes every core

    def encode(self, words: Sequence[str]) -> Floats:
        """Word × `WIDTH`: the mean over each word's pieces. A word comes with the space before it.
        Those past the most pieces that the encoder reads get zeros."""
        pieces = self._tokenizer.encode("".join(words).encode(errors="replace").decode())
        with self._running, torch.inference_mode():
            states = self._model(torch.tensor([pieces.ids])).last_hidden_state[0, 1:-1].float()
            ends = np.cumsum(list(map(len, words)))
            owners = torch.tensor(ends.searchsorted([end for _, end in pieces.offsets[1:-1]]))
            sums = torch.zeros(len(words), WIDTH).index_add_(0, owners, states)
            return np.asarray(sums / owners.bincount(minlength=len(words)).clamp(min=1)[:, None])


def shared_encoder() -> Encoder:
    """The process's one encoder, which is loaded on first use."""
    with _loading:
        return _load(encoder_folder())


@cache
def _load(folder: Path) -> Encoder:
    try:
        return Encoder(folder)
    except Exception as error:  # each of three libraries raises its own
        raise NoEncoderError(f"the encoder cannot be read; is it {REPOSITORY}? {error}") from error
