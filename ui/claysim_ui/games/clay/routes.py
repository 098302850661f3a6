"""The route to the campaign's page."""

from claysim_ui.core.routes import Route


class ClayCampaignRoute(Route):
    page = "clay campaign"
