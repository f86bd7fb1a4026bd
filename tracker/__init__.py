"""A climbing tracker for tabletop game masters. `tracker.campaign.Campaign` is the way in."""
