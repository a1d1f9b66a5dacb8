"""LTI's addresses. Their forms carry no CSRF token: no cookie lets anyone in here."""

from quizgen.web.lti import addresses, course_pages, launch_pages, picker
from quizgen.web.pages import teacher
from quizgen.web.visits import Handler

_CLASS = "/class/{assignment}"
_WORK = f"{_CLASS}/work/{{work}}"
_IN_COURSE: tuple[tuple[str, str, Handler], ...] = (
    ("GET", "", course_pages.show_course),
    ("POST", "", course_pages.delete_course),
    ("GET", _CLASS, course_pages.show_class),
    ("POST", _CLASS, teacher.release),
    ("GET", f"{_CLASS}/answers.xlsx", teacher.send_answers),
    ("POST", f"{_CLASS}/scores", course_pages.send_scores),
    ("GET POST", f"{_CLASS}/settings", course_pages.show_or_change_settings),
    ("GET", _WORK, course_pages.show_work),
    ("POST", _WORK, teacher.allow_attempt),
    ("POST", f"{_WORK}/marks", course_pages.take_marks),
)

ROUTES: tuple[tuple[str, str, Handler], ...] = (
    ("GET POST", f"{addresses.SHEET}/{{ticket}}", launch_pages.show_or_take),
    ("GET POST", addresses.LOGIN, launch_pages.login),
    ("POST", addresses.LAUNCH, launch_pages.launch),
    ("GET", addresses.KEY_SET, launch_pages.key_set),
    ("GET POST", f"{addresses.PICKER}/{{ticket}}", picker.show_or_take),
    *(
        (methods, f"{addresses.COURSE}/{{ticket}}{path}", course_pages.in_course(handler))
        for methods, path, handler in _IN_COURSE
    ),
)
