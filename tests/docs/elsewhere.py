"""The commands that the manual's test does not run itself, as patterns. Any other must run."""

# With what runs them. Each needs a package index, or would run these tests again.
RUN_ELSEWHERE = {
    r"\.ci/run": "CI",
    r"python3 -m venv \.venv": ".ci/run",
    r'\.venv/bin/pip install -q -e "\.\[dev\]"': ".ci/run",
    r"\.venv/bin/(pytest|mypy|lint-imports|ruff .*)": ".ci/run",
    r"\.venv/bin/(pip|python -m pip) install (-q \.|\"\.\[web\]\")": "tests/install",
    r"uv tool (install --python 3\.\d+ .*|uninstall quizgen)": "tests/install",
}

# With the reason.
NOT_RUN = {
    r".*https://astral\.sh/uv/install\..*": "It is uv's own installer, from the internet",
    r"uv tool update-shell": "It edits the user's shell profile",
    r"py -m venv .*|\.venv\\Scripts\\python -m pip .*|.* cpython-\S+-windows-.*": "Windows only",
}
