"""Runs a convolutional TFLite file in torch, which gives it batches, bfloat16 and the GPU."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import tflite
import torch
import torch.nn.functional as F
from torch import Tensor

from dance_core.pose.convolution import clamped_convolution

_DTYPES = {
    tflite.TensorType.FLOAT32: np.float32,
    tflite.TensorType.FLOAT16: np.float16,
    tflite.TensorType.INT32: np.int32,
}
_INDEX_VECTORS = {
    tflite.SparseIndexVector.Int32Vector: tflite.Int32Vector,
    tflite.SparseIndexVector.Uint16Vector: tflite.Uint16Vector,
    tflite.SparseIndexVector.Uint8Vector: tflite.Uint8Vector,
}
_LIMITS = {
    tflite.ActivationFunctionType.NONE: None,
    tflite.ActivationFunctionType.RELU: (0.0, 1e30),
    tflite.ActivationFunctionType.RELU6: (0.0, 6.0),
}


class _Step(NamedTuple):
    run: Callable[..., Tensor]
    inputs: list[int]
    output: int


def _unpack(kind: type, table: Any) -> Any:
    value = kind()
    value.Init(table.Bytes, table.Pos)
    return value


def _densify(values: np.ndarray, tensor: Any) -> np.ndarray:
    """Expand weights whose last axis is stored as compressed sparse rows."""
    shape = tensor.ShapeAsNumpy()
    axis = tensor.Sparsity().DimMetadata(len(shape) - 1)
    starts = _unpack(_INDEX_VECTORS[axis.ArraySegmentsType()], axis.ArraySegments()).ValuesAsNumpy()
    columns = _unpack(_INDEX_VECTORS[axis.ArrayIndicesType()], axis.ArrayIndices()).ValuesAsNumpy()
    dense = np.zeros((len(starts) - 1, shape[-1]), values.dtype)
    dense[np.repeat(np.arange(len(dense)), np.diff(starts)), columns] = values
    return dense


def _depth_to_space(x: Tensor, block: int) -> Tensor:
    batch, _, height, width = x.shape
    tiles = x.permute(0, 2, 3, 1).reshape(batch, height, width, block, block, -1)
    return tiles.transpose(2, 3).reshape(batch, height * block, width * block, -1).permute(0, 3, 1, 2)


class TfliteNetwork:
    """The part of a TFLite graph that the named outputs need. Images are channels first."""

    def __init__(self, path: Path, outputs: Sequence[str], device: torch.device, dtype: torch.dtype) -> None:
        self.device, self.dtype = device, dtype
        self._model = tflite.Model.GetRootAs(path.read_bytes())
        self._graph = self._model.Subgraphs(0)
        self._makers = {op.Outputs(0): op for op in map(self._graph.Operators, range(self._graph.OperatorsLength()))}
        by_name = {self._graph.Tensors(index).Name().decode(): index for index in self._graph.OutputsAsNumpy()}
        self._input, self._outputs = self._graph.Inputs(0), [int(by_name[name]) for name in outputs]
        self._steps: dict[int, _Step] = {}
        for output in self._outputs:
            self._plan(output)
        self._last_reader = {index: step.output for step in self._steps.values() for index in step.inputs}

    def __call__(self, images: Tensor) -> list[Tensor]:
        values = {self._input: images.to(self.device, self.dtype, memory_format=torch.channels_last)}
        for step in self._steps.values():
            values[step.output] = step.run(*(values[index] for index in step.inputs))
            for index in step.inputs:
                if self._last_reader[index] == step.output and index not in self._outputs:
                    del values[index]  # so that the next layer reuses memory that is still in the cache
        return [values[index].float() for index in self._outputs]

    def _plan(self, output: int) -> None:
        if output != self._input and output not in self._steps:
            run, inputs = self._translate(self._makers[output])
            for index in inputs:
                self._plan(index)
            self._steps[output] = _Step(run, inputs, output)

    def _name(self, op: Any) -> str:
        return str(tflite.opcode2name(self._model.OperatorCodes(op.OpcodeIndex()).BuiltinCode()))

    def _constant(self, index: int) -> np.ndarray:
        while index in self._makers:  # DEQUANTIZE and DENSIFY only change how a constant is stored
            index = self._makers[index].Inputs(0)
        tensor = self._graph.Tensors(index)
        values: np.ndarray = self._model.Buffers(tensor.Buffer()).DataAsNumpy().view(_DTYPES[tensor.Type()])
        if tensor.Sparsity():
            values = _densify(values, tensor)
        return values.reshape(tensor.ShapeAsNumpy())

    def _translate(self, op: Any) -> tuple[Callable[..., Tensor], list[int]]:
        inputs = op.InputsAsNumpy().tolist()
        shape = self._graph.Tensors(op.Outputs(0)).ShapeAsNumpy().tolist()
        match self._name(op):
            case "CONV_2D":
                return self._convolution(op, depthwise=False)
            case "DEPTHWISE_CONV_2D":
                return self._convolution(op, depthwise=True)
            case "ADD":
                limits = _LIMITS[_unpack(tflite.AddOptions, op.BuiltinOptions()).FusedActivationFunction()]
                return (lambda a, b: (a + b).clamp_(*limits)) if limits else torch.add, inputs
            case "MAX_POOL_2D":
                return partial(F.max_pool2d, kernel_size=2), inputs
            case "RESIZE_BILINEAR":
                return partial(F.interpolate, size=shape[1:3], mode="bilinear"), inputs[:1]
            case "DEPTH_TO_SPACE":
                block = _unpack(tflite.DepthToSpaceOptions, op.BuiltinOptions()).BlockSize()
                return partial(_depth_to_space, block=block), inputs
            case "RESHAPE":
                return lambda x: x.permute(0, 2, 3, 1).reshape(len(x), *shape[1:]), inputs[:1]
            case "CONCATENATION":
                return lambda *parts: torch.cat(parts, 1), inputs
            case "LOGISTIC":
                return torch.sigmoid, inputs
            case name:
                raise NotImplementedError(f"TFLite operator {name}")

    def _convolution(self, op: Any, depthwise: bool) -> tuple[Callable[..., Tensor], list[int]]:
        options = _unpack(tflite.DepthwiseConv2DOptions if depthwise else tflite.Conv2DOptions, op.BuiltinOptions())
        source, stride = op.Inputs(0), options.StrideH()
        weight, bias = (torch.tensor(self._constant(op.Inputs(i))).to(self.device, self.dtype) for i in (1, 2))
        weight = weight.permute(3, 0, 1, 2) if depthwise else weight.permute(0, 3, 1, 2)
        weight = weight.contiguous(memory_format=torch.channels_last)
        before = after = 0
        if source in self._makers and self._name(pad := self._makers[source]) == "PAD":
            source, (before, after) = pad.Inputs(0), self._constant(pad.Inputs(1))[1].tolist()
        elif options.Padding() == tflite.Padding.SAME:
            total = max(weight.shape[-1] - stride, 0)
            before, after = total // 2, total - total // 2
        groups, limits = len(weight) if depthwise else 1, _LIMITS[options.FusedActivationFunction()]
        convolve = clamped_convolution(weight, bias, stride, before, groups, limits)
        return (lambda x: convolve(F.pad(x, (0, after - before) * 2))) if after > before else convolve, [source]
