"""A terminal trainer for judging probability forecasts."""

__version__ = "0.1.1"
