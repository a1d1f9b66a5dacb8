"""LTI's addresses. Their forms carry no CSRF token: no cookie lets anyone in here."""

from quizgen.web.handling.visits import Routes
from quizgen.web.lti.pages import course, launch, picker
from quizgen.web.lti.protocol import addresses
from quizgen.web.pages import teacher

_CLASS = "/class/{assignment}"
_WORK = f"{_CLASS}/work/{{work}}"
_IN_COURSE: Routes = (
    ("GET", "", course.show_course),
    ("POST", "", course.delete_course),
    ("GET", _CLASS, course.show_class),
    ("POST", _CLASS, teacher.release),
    ("GET", f"{_CLASS}/answers.xlsx", teacher.send_answers),
    ("POST", f"{_CLASS}/scores", course.send_scores),
    ("GET POST", f"{_CLASS}/settings", course.show_or_change_settings),
    ("GET", _WORK, course.show_work),
    ("POST", _WORK, teacher.allow_attempt),
    ("POST", f"{_WORK}/marks", course.take_marks),
)

ROUTES: Routes = (
    ("GET POST", f"{addresses.SHEET}/{{ticket}}", launch.show_or_take),
    ("GET POST", addresses.LOGIN, launch.login),
    ("POST", addresses.LAUNCH, launch.accept),
    ("GET", addresses.KEY_SET, launch.key_set),
    ("GET POST", f"{addresses.PICKER}/{{ticket}}", picker.show_or_take),
    *(
        (methods, f"{addresses.COURSE}/{{ticket}}{path}", course.in_course(handler))
        for methods, path, handler in _IN_COURSE
    ),
)
