"""Where a network's arithmetic runs. NumPy and torch share the rest of what the networks use."""

from pathlib import Path
from threading import Lock
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from engine.bundle.manifest import ModelError
from engine.tagger.runtime import Graph, RuntimeGraph

# A NumPy array or a torch tensor, as the device has it.
Array = Any
_ADVICE = "Install gec-lsp with its `gpu` extra, or use the device 'cpu'."
# The number of BLAS threads belongs to the whole process, and it changes a product's rounding.
_BLAS_SETTING = Lock()


class Device(Protocol):
    def put(self, array: NDArray[Any]) -> Array: ...

    def get(self, array: Array) -> NDArray[Any]: ...

    def product(self, left: Array, right: Array) -> Array: ...

    def tanh(self, array: Array) -> Array: ...

    def relu(self, array: Array) -> Array: ...

    def join(self, arrays: list[Array]) -> Array:
        """Along the first axis."""

    def load_graph(self, path: Path) -> Graph: ...


class NumpyDevice:
    def __init__(self) -> None:
        self._threads = ThreadpoolController()

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array)

    def product(self, left: Array, right: Array) -> Array:
        # These products are small, and BLAS threads would spin between them, doubling CPU time.
        with _BLAS_SETTING, self._threads.limit(limits=1, user_api="blas"):
            return left @ right

    def tanh(self, array: Array) -> Array:
        return np.tanh(array)

    def relu(self, array: Array) -> Array:
        return np.maximum(array, 0)

    def join(self, arrays: list[Array]) -> Array:
        return np.concatenate(arrays)

    def load_graph(self, path: Path) -> Graph:
        return RuntimeGraph(path)


class TorchDevice:
    def __init__(self, name: str) -> None:
        try:
            import torch
        except ImportError as error:
            raise ModelError(f"The device {name!r} needs torch. {_ADVICE}") from error
        if name == "cuda" and not torch.cuda.is_available():
            raise ModelError("The device 'cuda' needs a GPU, and torch finds none. Use 'cpu'.")
        self._torch, self._name = torch, name

    def put(self, array: NDArray[Any]) -> Array:
        return self._torch.tensor(array, device=self._name)

    def get(self, array: Array) -> NDArray[Any]:
        return np.asarray(array.cpu())

    def product(self, left: Array, right: Array) -> Array:
        return left @ right

    def tanh(self, array: Array) -> Array:
        return array.tanh()

    def relu(self, array: Array) -> Array:
        return array.relu()

    def join(self, arrays: list[Array]) -> Array:
        return self._torch.cat(arrays)

    def load_graph(self, path: Path) -> Graph:
        from engine.tagger.torch_graph import TorchGraph

        try:
            return TorchGraph(path, self._name)
        except ImportError as error:
            raise ModelError(f"The device {self._name!r} needs onnx. {_ADVICE}") from error


def device_named(name: str) -> Device:
    if name not in ("cpu", "cuda"):
        raise ModelError(f"There is no device {name!r}. Use 'cpu' or 'cuda'.")
    return NumpyDevice() if name == "cpu" else TorchDevice(name)
