"""The site in Chromium, at a phone's width. Every page that is reached is checked with axe."""

import re
import shutil
import statistics

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from quizgen import assignment as saved
from tests.quizgen.web.running import Server
from tests.quizgen.web.visitors import keys

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 360, "height": 740}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def home(tmp_path_factory, basics, review):
    home = tmp_path_factory.mktemp("served")
    saved.save(basics, home / "basics")
    saved.save(review, home / "review")
    return home


@pytest.fixture(scope="module")
def server(home):
    with Server(home / "quizgen.db", home / "basics", home / "review") as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(chromium, server):
    contexts, faults = [], []

    def opened(path, **options):
        contexts.append(chromium.new_context(base_url=server.url, viewport=PHONE, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(server.url) or faults.append(sent.url))
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def assert_accessible(page):
    page.wait_for_load_state()
    found = Axe().run(page, options=WCAG).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def drag(page, grip, across, down):
    grip.hover()
    box = grip.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + across, box["y"] + box["height"] / 2 + down)
    page.mouse.up()


def numbers(texts):
    return [float(text.replace(",", "").replace("−", "-")) for text in texts]


def test_a_practice_round_with_a_mistake_and_a_hint(open_page):
    page = open_page("/practice")
    assert_accessible(page)
    page.locator("details:has([value=fit-line]) summary").click()
    page.locator("[value=fit-line]").click()
    expect(page.get_by_role("textbox")).to_be_visible()
    cells = numbers(page.locator("table").first.locator("td").all_inner_texts())
    slope = statistics.linear_regression(cells[::2], cells[1::2]).slope
    page.get_by_role("textbox").fill(f"{-slope:.6f}")
    page.keyboard.press("Enter")
    expect(page.locator(".note.wrong")).to_contain_text("which is what comes from")
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)
    press(page, "Another hint")
    expect(page.locator(".hint math").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("textbox").fill(f"{slope:.6f}")
    press(page, "Check")
    expect(page.locator(".note.correct")).to_be_in_viewport()
    while page.get_by_role("button", name="Show me").count():
        press(page, "Show me")
    assert_accessible(page)
    press(page, "Next problem")
    expect(page.get_by_text("Problem 2")).to_be_visible()


def test_the_playground_follows_the_mouse_and_the_keyboard(open_page):
    page = open_page("/playground?x=1,2,3,4,5&y=2,3,5,4,6&line=y=1%2Bx")
    expect(page.locator("#best-sse")).to_have_text("1.90")
    assert_accessible(page)

    def expect_sse_of_what_is_drawn():
        x, y = (numbers(page.input_value(box).split(",")) for box in ("#x", "#y"))
        x1, y1, x2, y2 = numbers(re.findall(r"[\d.]+", page.input_value("#line")))
        lines = {
            "best": statistics.linear_regression(x, y),
            "own": statistics.linear_regression([x1, x2], [y1, y2]),
        }
        for name, (slope, intercept) in lines.items():
            sse = sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True))
            either_way = f"^({sse - 1e-9:.2f}|{sse + 1e-9:.2f})$"
            expect(page.locator(f"#{name}-sse")).to_have_text(re.compile(either_way))

    page.get_by_label("Left handle").press("Shift+ArrowUp")
    page.get_by_label("Your line, through").press("ArrowDown")
    assert page.input_value("#line") == "(0.5, 2.4) (9, 9.9)"
    page.get_by_label("Point 1 at (1, 2)").press("ArrowRight")
    expect(page.get_by_label("Point 1 at (1.1, 2)")).to_be_focused()
    expect_sse_of_what_is_drawn()
    squares = page.locator(".best .squares").get_attribute("d")
    drag(page, page.get_by_label("Point 5"), 60, 90)
    drag(page, page.get_by_label("Right handle"), 0, 70)
    expect_sse_of_what_is_drawn()
    assert page.locator(".best .squares").get_attribute("d") != squares
    page.get_by_role("button", name="Add a point").click()
    expect(page.locator(".point")).to_have_count(6)
    expect_sse_of_what_is_drawn()


def test_from_a_sheet_code_to_the_teachers_download(open_page, server, home, basics, quizgen):
    sheet, page = basics.sheets[2], open_page("/")
    assert_accessible(page)
    page.get_by_label("Type its code").fill(sheet.code.lower())
    press(page, "Open")
    assert_accessible(page)
    page.get_by_label("Your full name").fill("Zoë Ng")
    press(page, "Start")
    for label, answer in (keys(sheet) | {"1e": "2.5%"}).items():
        page.get_by_role("textbox", name=label).fill(answer)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Hand in my answers").dblclick()
    expect(page.get_by_role("status")).to_contain_text("4 of 5")
    assert_accessible(page)

    teacher = open_page(server.teacher_path)
    assert_accessible(teacher)
    press(teacher, re.compile("^basics"))
    expect(teacher.get_by_role("row", name="Zoë Ng 4 of 5 1")).to_be_visible()
    assert_accessible(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download").click()
    download.value.save_as(home / "online.xlsx")
    (result,) = quizgen("grade", home / "basics", home / "online.xlsx", "--json").json["sheets"]
    assert (result["student"]["name"], result["score"]) == ("Zoë Ng", 4)
    press(teacher, "Release solutions")
    press(teacher, "Zoë Ng")
    assert_accessible(teacher)
    page.reload()
    page.get_by_text("The working for 1e").click()
    assert_accessible(page)


def test_the_line_control_answers_a_line_by_eye(open_page, review):
    sheet = review.sheets[0]
    (part,) = (part for part in sheet.parts if part.name == "line" and hasattr(part, "ends"))
    page = open_page(f"/s/{sheet.code}")
    assert_accessible(page)
    slope, intercept = statistics.linear_regression(numbers(part.ends), numbers(part.heights))
    for side, inwards in (("Left", "ArrowRight"), ("Right", "ArrowLeft")):
        handle = page.get_by_label(f"{side} handle")
        for _ in range(10):
            handle.press(inwards)
        for _ in range(300):
            x, y = numbers(re.findall(r"-?[\d.]+", handle.get_attribute("aria-label")))
            if abs(gap := intercept + slope * x - y) < float(part.tolerance) / 4:
                break
            page.keyboard.press("ArrowUp" if gap > 0 else "ArrowDown")
    press(page, "Hand in my answers")
    expect(page.locator(f"#note-{part.label}")).to_contain_text("Correct")


def test_homework_gets_a_hint_and_then_a_tick(open_page):
    page = open_page("/check")
    page.get_by_label("x values").fill("1 2 3 4 5")
    page.get_by_label("y values").fill("2 3 5 4 6")
    page.locator("#slope").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator(".note.wrong")).to_be_in_viewport()
    press(page, "Hint: Slope")
    expect(page.locator(".hint")).to_be_in_viewport()
    assert_accessible(page)
    page.locator("#slope").fill("0.9")
    press(page, "Check my answers")
    expect(page.get_by_role("status")).to_contain_text("1 of 1 right")


def test_only_dragging_needs_javascript(open_page):
    page = open_page("/playground?x=1,2,3,4,5&y=2,3,5,4,6", java_script_enabled=False)
    page.get_by_label("Your line, such as").fill("y = x + 1")
    press(page, "Draw")
    expect(page.locator("#own-sse")).to_have_text("2.00")
    expect(page.get_by_role("button", name="Add a point")).to_be_hidden()
    press(page, "Practice")
    press(page, "Choose for me")
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)


def test_a_finger_drags_a_point_and_does_not_scroll_the_page(open_page):
    page = open_page("/playground?x=1,2,3,4,5&y=2,3,8,4,6", has_touch=True, is_mobile=True)
    box = page.get_by_label("Point 3").bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, up in (("touchStart", 0), ("touchMove", 30), ("touchMove", 90)):
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2 - up}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#y")).to_have_value("2, 3, 10, 4, 6")
    assert page.evaluate("scrollY") == 0
