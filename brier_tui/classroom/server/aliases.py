"""The names that the projector shows in place of people's own."""

import secrets
from collections.abc import Container
from itertools import product

_KINDS = """
    Amber Arctic Azure Balmy Bold Breezy Bright Brisk Calm Clear Cloudy Coastal Cool Coral Crisp
    Dawn Dewy Dusky Early Fair Foggy Frosty Gentle Golden Gusty Hazy Icy Jade Keen Lunar Mellow
    Mild Misty Noble Polar Quiet Rainy Rosy Silver Sleety Snowy Solar Starry Steady Stormy Sunny
    Swift Windy
"""
_ANIMALS = """
    Badger Beaver Bison Condor Crane Curlew Dingo Eagle Egret Elk Falcon Finch Fox Gannet Gecko
    Hare Heron Ibex Ibis Jay Koala Lark Lemur Llama Lynx Marten Moose Newt Ocelot Orca Osprey Otter
    Owl Panda Petrel Plover Puffin Quail Raven Robin Seal Stork Swan Tapir Tern Walrus Wren Yak
"""
_ALIASES = tuple(map(" ".join, product(_KINDS.split(), _ANIMALS.split())))


def new_alias(taken: Container[str]) -> str:
    """Drawn at random, so that it says nothing of who came first."""
    return secrets.choice([alias for alias in _ALIASES if alias not in taken])
