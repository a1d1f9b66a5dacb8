#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"
export DEBIAN_FRONTEND=noninteractive

is_new_enough() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

# Ubuntu 22.04 comes with Python 3.10, and has 3.11 among its packages.
python=python3
is_new_enough "$python" || python=python3.11

if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    if ! apt-get install -y --no-install-recommends "$python" "$python-venv"; then
        echo "quizgen needs Python 3.11 or later. Choose Ubuntu 22.04 or later as the base image." >&2
        exit 1
    fi
fi

"$python" -m venv ../venv
../venv/bin/python -m pip install --no-cache-dir ./quizgen-*.whl

# A fault should stop the build, and not wait for the first student.
../venv/bin/python -I -m quizgen.exports.gradescope.marking .. --trial
