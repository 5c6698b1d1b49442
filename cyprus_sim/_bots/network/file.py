"""The network file: NumPy's `.npz`, with a JSON header and three arrays for each layer. It has no pickle."""

import io
import json
import math
import zipfile
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cyprus_sim._base import limits
from cyprus_sim._base.errors import InputError
from cyprus_sim._base.words import check_version
from cyprus_sim._bots.network import inputs
from cyprus_sim._bots.network.network import MOST_EXTRA_INPUTS, MOST_HIDDEN_LAYERS, ExtraInput, Network
from cyprus_sim._game.rules import Rules, set_options
from cyprus_sim._native.perceptron import MOST_BIAS, MOST_UNITS, Layer

NETWORK_FILE_VERSION = 1

_KIND = "cyprus-sim network"
_ZIP_MARK = b"PK\x03\x04"
_FOREIGN = "this is no network of cyprus-sim; name the bot.npz that cyprus train wrote"
_DAMAGED = "the network is cut short or damaged; copy it again from the folder that cyprus train wrote"


class NetworkFile(NamedTuple):
    name: str
    description: str
    networks: dict[Rules, Network]  # by the rules that each was trained for; one may serve several


def network_bytes(file: NetworkFile) -> bytes:
    """The same file always gives the same bytes."""
    entries = []
    arrays: dict[str, Any] = {}
    for number, network in enumerate(dict.fromkeys(file.networks.values())):
        trained_for = [rules for rules, other in file.networks.items() if other is network]
        entries.append(
            {
                "rules": [{"preset": rules.preset, **set_options(rules)} for rules in trained_for],
                "hidden": network.hidden,
                "features": [extra._asdict() for extra in network.extra_inputs],
            }
        )
        for depth, layer in enumerate(network.layers):
            arrays |= {f"{part}_{number}_{depth}": values for part, values in layer._asdict().items()}
    header = {
        "kind": _KIND,
        "version": NETWORK_FILE_VERSION,
        "name": file.name,
        "description": file.description,
        "networks": entries,
    }
    stream = io.BytesIO()
    np.savez(stream, header=np.bytes_(json.dumps(header)), **arrays)
    return stream.getvalue()


def read_network_bytes(content: bytes) -> NetworkFile:
    if not _ZIP_MARK.startswith(content[: len(_ZIP_MARK)]):
        raise InputError(_FOREIGN)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > limits.NETWORK_BYTES:
            raise InputError(
                f"it unpacks to over the limit of {limits.NETWORK_BYTES // 10**6} MB; check the path"
            )
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return _read_arrays(arrays)
    except InputError:
        raise
    except Exception as error:  # bad bytes raise many kinds in zipfile, zlib and NumPy
        raise InputError(_DAMAGED) from error


def _read_arrays(arrays: Mapping[str, Any]) -> NetworkFile:
    if "header" not in arrays or _KIND.encode() not in bytes(arrays["header"]):
        raise InputError(_FOREIGN)
    header = json.loads(arrays["header"].item())
    check_version("network files", header["version"], NETWORK_FILE_VERSION)
    networks: dict[Rules, Network] = {}
    for number, entry in enumerate(header["networks"]):
        layers = tuple(
            Layer(*(arrays[f"{part}_{number}_{depth}"] for part in Layer._fields))
            for depth in range(len(entry["hidden"]) + 1)
        )
        extras = tuple(map(_extra_input, entry["features"]))
        network = Network(layers, extras)
        if not _is_sound(network):
            raise InputError(_DAMAGED)
        networks |= {Rules(**options): network for options in entry["rules"]}
    if not networks:
        raise InputError(_DAMAGED)
    return NetworkFile(" ".join(header["name"].split()), " ".join(header["description"].split()), networks)


def _extra_input(entry: Mapping[str, Any]) -> ExtraInput:
    return ExtraInput(entry["name"], float(entry["offset"]), float(entry["scale"]))


def _is_sound(network: Network) -> bool:
    """Compiled code reads the layers with no check of its own."""
    extras = network.extra_inputs
    if len(network.hidden) > MOST_HIDDEN_LAYERS or len(extras) > MOST_EXTRA_INPUTS:
        return False
    if not all(extra.name.isidentifier() and math.isfinite(extra.offset + extra.scale) for extra in extras):
        return False
    sizes = [inputs.COUNT + len(extras), *network.hidden, 1]
    return all(_fits(layer, *sizes[depth : depth + 2]) for depth, layer in enumerate(network.layers))


def _fits(layer: Layer, inputs: int, units: int) -> bool:
    expected: list[Any] = [(np.int8, (inputs, units)), (np.int32, (units,)), (np.float32, (units,))]
    return (
        1 <= units <= MOST_UNITS
        and [(part.dtype, part.shape) for part in layer] == expected
        and bool(np.isfinite(layer.scales).all())
        and bool((np.abs(layer.biases.astype(np.int64)) <= MOST_BIAS).all())
    )
