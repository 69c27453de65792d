"""The neural network global lexicon model: is a word in the correction, given the source?"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.bundle.arrays import Network, QuantisedRows, Vocabulary, quantised, read_network
from engine.devices import Device


def global_lexicon_network(
    source: Vocabulary,
    target: Vocabulary,
    hidden: tuple[NDArray[Any], NDArray[Any]],
    output: tuple[NDArray[Any], NDArray[Any]],
    copy: NDArray[Any],
    rescaling: Sequence[float],
) -> Network:
    """Each layer is a matrix with a row per word, and a bias.

    `copy` is added to the logit of each target word that the source has too.
    """
    arrays = quantised("hidden", hidden[0]) | quantised("output", output[0])
    arrays |= {"hidden_bias": hidden[1], "output_bias": output[1], "copy": copy}
    return Network(source, target, arrays | {"rescaling": np.array(rescaling, "<f4")})


class GlobalLexiconModel:
    def __init__(self, path: Path, device: Device) -> None:
        self.source, self.target, arrays = read_network(path)
        self._device = device
        self._hidden = QuantisedRows(arrays, "hidden", device)
        self._output = QuantisedRows(arrays, "output", device)
        self._hidden_bias = device.put(arrays["hidden_bias"])
        self._output_bias = device.put(arrays["output_bias"])
        self._copy = arrays["copy"]
        self._slope, self._intercept = arrays["rescaling"].tolist()

    def log_probabilities(
        self, sources: Sequence[Sequence[str]], wanted: Sequence[Sequence[int]]
    ) -> list[list[float]]:
        """For each source, the rescaled log probability of each target id wanted for it."""
        put = self._device.put
        bags = [sorted(set(self.source.ids(source))) for source in sources]
        words = put(np.array([word for bag in bags for word in bag], np.int64))
        membership = np.repeat(np.eye(len(bags), dtype="f4"), [len(bag) for bag in bags], axis=1)
        # [sentences, hidden]
        summed = self._device.product(put(membership), self._hidden[words])
        hidden = self._device.tanh(summed + self._hidden_bias)

        sizes = [len(ids) for ids in wanted]
        flat = np.array([word for ids in wanted for word in ids], np.int64)
        ids = put(flat)
        owners = put(np.repeat(np.arange(len(wanted)), sizes))
        logits = (self._output[ids] * hidden[owners]).sum(1) + self._output_bias[ids]
        present = [set(self.target.ids(source)) for source in sources]
        copied = [word in has for has, words in zip(present, wanted, strict=True) for word in words]
        totals = self._device.get(logits).astype(float) + self._copy[flat] * copied
        probabilities = np.exp(-np.logaddexp(0, -totals))
        rescaled = -np.logaddexp(0, -self._slope * probabilities - self._intercept)
        return [part.tolist() for part in np.split(rescaled, np.cumsum(sizes)[:-1])]
