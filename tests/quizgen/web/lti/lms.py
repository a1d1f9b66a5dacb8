"""An LMS on 127.0.0.1. Its messages are made and checked by PyPI's lti1p3platform."""

import html
import json
import re
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from types import SimpleNamespace
from urllib.parse import parse_qsl

from cryptography.hazmat.primitives.asymmetric import rsa
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService

from quizgen.web.lti.protocol.platforms import Platform

CLIENT_ID, DEPLOYMENT = "quizgen-client", "1"
LEARNER = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"
INSTRUCTOR = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"


@cache
def key_pair(_name):
    private = rsa.generate_private_key(65537, 2048)
    return private, JWK.from_pyca(private.public_key()).export_to_pem().decode()


class _Registration(Registration):
    def get_kid(self):
        """From the public key: reading a private one for each launch would outweigh the tool."""
        return self.get_jwks()[0]["kid"]


class _Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self):
        return self._registration


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, **link):
        self._lti_message_hint = json.dumps(link)

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Grades(AssignmentsGradesService):
    find_lineitems = find_lineitem = create_lineitem = None
    update_lineitem = delete_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        lms = self.request.lms
        with lms.lock:
            earlier = lms.scores.setdefault((line_item_id, score["userId"]), [])
            stamps = [datetime.fromisoformat(each["timestamp"]) for each in (*earlier[-1:], score)]
            if earlier and stamps[1] <= stamps[0]:
                return UpdateScoreStatus.OLD_TIMESTAMP
            earlier.append(score)
        return UpdateScoreStatus.SUCCESS


class Lms:
    def __init__(self, tool_url, host="127.0.0.1"):
        self.scores, self.calls, self.picked, self.lock = {}, [], [], Lock()
        self.is_down = self.has_revoked = False
        self.moved_to = self.on_score = None
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.lms = self
        self.url, self.tool_url = f"http://{host}:{self._server.server_port}", tool_url
        self.registration = (
            _Registration()
            .set_iss(self.url)
            .set_client_id(CLIENT_ID)
            .set_deployment_id(DEPLOYMENT)
            .set_oidc_login_url(f"{tool_url}/lti/login")
            .set_launch_url(f"{tool_url}/lti/launch")
            .set_deeplink_launch_url(f"{tool_url}/lti/launch")
        )
        self.use_key("first")

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def platform(self):
        urls = (f"{self.url}/{name}" for name in ("auth", "token", "keys"))
        return Platform(self.url, CLIENT_ID, (DEPLOYMENT,), *urls, self.tool_url)

    @property
    def configuration(self):
        return _Configuration(registration=self.registration)

    def use_key(self, name):
        self.private_key, self.public_key = key_pair(name)
        self.registration.set_platform_private_key(self.private_key)
        self.registration.set_platform_public_key(self.public_key)

    def login_url(self, user, **link):
        login = _Login(None, self.configuration)
        login.set_lti_message_hint(**link)
        return login.initiate_login(user)

    def authorise(self, query):
        """The form that the LMS has the browser send to the tool."""
        link, user = json.loads(query["lti_message_hint"]), query["login_hint"]
        course, name = link.get("course", "stats"), link.get("link", "quiz")
        launch = _Launch(SimpleNamespace(get_data=query), self.configuration)
        launch.set_user_data(user, [link.get("role", LEARNER)], link.get("name", user.title()))
        launch.set_launch_context_claim(course)
        if link.get("picks"):
            launch.set_dl(link.get("back", f"{self.url}/picked"), extra_data={"mine": 7})
        else:
            launch.set_resource_link_claim(name, title=f"Homework: {name}")
            launch.set_custom_parameters_claim(link.get("custom", {}))
            column = link.get("column", f"{self.url}/items/{course}-{name}?type=1")
            launch.set_ags(f"{self.url}/items", column)
        return launch.lti_launch()

    def signed_form(self, browser, user, **link):
        """Log in at the tool, and give the form that launches it."""
        sent = browser.get(self.login_url(user, **link), follow_redirects=False)
        return self.authorise(dict(sent.next_request.url.params))

    def marks(self, user, column="stats-quiz"):
        """Every score that the gradebook has taken, in order."""
        taken = self.scores.get((column, user), [])
        return [(each["scoreGiven"], each["scoreMaximum"]) for each in taken]

    def answer(self, path, query, headers, body):
        self.calls.append(path)
        if path == "/course":
            return 200, f'<iframe src="{html.escape(query["frame"])}" width=900 height=2000>'
        if path == "/auth":
            form = self.authorise(query)
            inputs = "".join(f'<input name="{k}" value="{v}">' for k, v in form.items())
            submit = "<script>document.forms[0].submit()</script>"
            return 200, f'<form method="post" action="{form["launch_url"]}">{inputs}</form>{submit}'
        if path == "/picked":
            self.picked += self.configuration.validate_deeplinking_resp(dict(parse_qsl(body)))
            return 200, "Added"
        if self.is_down or self.moved_to:
            return (503 if self.is_down else 307), ""
        if path == "/keys":
            return 200, json.dumps(self.configuration.get_jwks())
        if path == "/token":
            self.has_revoked = False
            return 200, json.dumps(self.configuration.get_access_token(dict(parse_qsl(body))))
        if self.has_revoked:
            return 401, ""
        assert query == {"type": "1"}
        assert headers["content-type"] == "application/vnd.ims.lis.v1.score+json"
        if self.on_score:
            self.on_score()
        request = SimpleNamespace(headers=headers, method="POST", json=json.loads(body), lms=self)
        grades = _Grades(request, self.configuration, f"{self.url}/items")
        column = re.fullmatch(r"/items/([^/]+)/scores", path)[1]
        return grades.handle_resp(grades.handle_update_score, line_item_id=column).code, ""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        lms, (path, _, query) = self.server.lms, self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        is_known = path != "/favicon.ico"
        status, text = (
            lms.answer(path, dict(parse_qsl(query)), self.headers, body) if is_known else (404, "")
        )
        self.send_response(status)
        self.send_header("content-type", "text/html")
        if lms.moved_to:
            self.send_header("location", lms.moved_to + self.path)
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass
