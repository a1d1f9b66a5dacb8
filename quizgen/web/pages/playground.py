"""The playground's page, and the numbers that it asks for as things are dragged."""

from http import HTTPStatus

from starlette.responses import JSONResponse, Response

from question_bank.errors import InputError
from quizgen.web.handling.refusals import RefusalError, on_a_served_sheet
from quizgen.web.handling.visits import Visit
from quizgen.web.self_study import playground
from quizgen.web.self_study.playground import EXAMPLES, Scene
from quizgen.web.storage.fingerprints import fingerprints


def show(visit: Visit) -> Response:
    scene, status, error = _scene(visit)
    return visit.page(
        "playground",
        status,
        scene=scene,
        error=error,
        typed=_typed(visit),
        examples=EXAMPLES,
        most_points=playground.MOST_POINTS,
    )


def fit(visit: Visit) -> Response:
    scene, status, error = _scene(visit)
    if scene is None:
        return JSONResponse({"error": error}, status)
    words = {"r-squared": scene.r_squared, "remark": scene.remark}
    for name, drawn in (("best", scene.best), ("own", scene.own)):
        words |= {f"{name}-equation": drawn.equation, f"{name}-sse": drawn.sse}
    best = scene.board.ends(scene.best.line)
    return JSONResponse({"best": best, "closeness": scene.closeness, "words": words})


def _typed(visit: Visit) -> dict[str, str]:
    return {"x": EXAMPLES[0].x, "y": EXAMPLES[0].y, "line": "", **visit.fields}


def _scene(visit: Visit) -> tuple[Scene | None, HTTPStatus, str]:
    typed = _typed(visit)
    try:
        points = playground.read_points(typed["x"], typed["y"])
        if visit.site.hides(fingerprints(points)):
            raise on_a_served_sheet()
        return playground.scene(points, typed["line"]), HTTPStatus.OK, ""
    except InputError as error:
        return None, HTTPStatus.BAD_REQUEST, str(error)
    except RefusalError as refusal:
        return None, refusal.status, refusal.advice
