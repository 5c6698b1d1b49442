"""The kinds of bot that are data, by the suffix of their files. A reader never runs code from a file."""

from collections.abc import Callable

from cyprus_sim._base.files import FilePath
from cyprus_sim._bots.contract import Bot
from cyprus_sim._bots.network.bot import read_network_bot
from cyprus_sim._bots.weights_bot import read_weights_bot

READERS: dict[str, Callable[[FilePath], Bot]] = {
    ".toml": read_weights_bot,
    ".npz": read_network_bot,
}
