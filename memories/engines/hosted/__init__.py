"""Engines that ask a language model over HTTP. Neither SDK is imported until its engine is chosen."""

from memories.engines.hosted.config import HostedConfig
from memories.engines.hosted.engine import HostedEngine, check_engine, hosted_engine
from memories.engines.hosted.model import Usage

__all__ = ["HostedConfig", "HostedEngine", "Usage", "check_engine", "hosted_engine"]
