"""The front door. Every interface reads and changes a campaign through `Campaign`."""

from tracker.campaign.campaign import Campaign
from tracker.campaign.input.request import Request
from tracker.campaign.outcome import NeedsYes, Outcome, Result
from tracker.campaign.ruling import Ruling
from tracker.model.dice import MissingRoll

__all__ = ["Campaign", "MissingRoll", "NeedsYes", "Outcome", "Request", "Result", "Ruling"]
