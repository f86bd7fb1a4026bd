"""The front door. Every interface reads and changes a campaign through `Campaign`."""

from tracker.campaign.campaign import Campaign
from tracker.campaign.ruling import Ruling

__all__ = ["Campaign", "Ruling"]
