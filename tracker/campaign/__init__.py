"""The front door. Every interface reads and changes a campaign through `Campaign`."""

from tracker.campaign.campaign import Campaign
from tracker.campaign.outcome import Outcome
from tracker.campaign.requests import Request
from tracker.campaign.ruling import Ruling

__all__ = ["Campaign", "Outcome", "Request", "Ruling"]
