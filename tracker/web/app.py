"""The addresses, under each token."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from tracker.errors import TrackerError
from tracker.web import acting, api, importing, playing, watching
from tracker.web.dialogs import DIALOGS
from tracker.web.guard import Access, Guard
from tracker.web.http import Handler, gm_only, hub_of, refused
from tracker.web.hub import Hub
from tracker.web.pages import render


async def theme(request: Request) -> Response:
    """The recap's colours, and its way of drawing a wall."""
    return Response(render("theme.css"), media_type="text/css")


async def dialog(request: Request) -> Response:
    hub = hub_of(request)
    if (draw := DIALOGS.get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return HTMLResponse(await hub.run(lambda: draw(hub, request.query_params)))


def post(path: str, handler: Handler) -> Route:
    return Route(path, handler, methods=["POST"])


def application(path: str, access: Access) -> Starlette:
    hub = Hub(path, access)
    for_anyone = [
        Route("/", watching.page),
        Route("/static/theme.css", theme),
        Mount("/static", StaticFiles(packages=[("tracker.web", "static")])),
        WebSocketRoute("/live", watching.live),
        Route("/frame", watching.frame),
        Route("/earlier", watching.earlier),
        Route("/dialog/contest", playing.contest_dialog),
        post("/objection", playing.objection),
        post("/turn/ask", playing.ask),
        post("/turn/withdraw", playing.withdraw),
        post("/turn/roll", playing.roll),
        Route("/api/status", api.status),
    ]
    for_the_gm = [
        Route("/dialog/{name}", gm_only(dialog)),
        post("/turn/accept", gm_only(playing.accept)),
        post("/turn/decline", gm_only(playing.decline)),
        post("/turn/roll-all", gm_only(playing.roll_all)),
        post("/turn/decline-all", gm_only(playing.decline_all)),
        post("/call/{verb:path}", gm_only(acting.call)),
        post("/links/end", gm_only(acting.end_link)),
        post("/do/odds", gm_only(acting.odds)),
        post("/do/{what}/import", gm_only(importing.for_the_page)),
        post("/api/{what}/import", gm_only(importing.for_a_macro)),
        post("/do/{verb:path}", gm_only(acting.write)),
        Route("/api/links", gm_only(api.links)),
        Route("/api/recap", gm_only(api.download)),
        post("/api/odds", gm_only(api.odds)),
        post("/api/{verb:path}", gm_only(api.write)),
    ]
    app = Starlette(
        routes=[*for_anyone, *for_the_gm],
        middleware=[Middleware(Guard, access)],
        exception_handlers=dict.fromkeys((TrackerError, HTTPException, ClientDisconnect), refused),
        lifespan=hub.running,
    )
    app.router.redirect_slashes, app.state.hub = False, hub
    return app
