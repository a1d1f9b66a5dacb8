"""The grader's reports, remembered: an attempt is marked on its way in, and for later pages."""

from collections.abc import Mapping
from hashlib import sha256

import msgspec

from grader import Report, mark
from question_bank.policy import Policy
from question_bank.sheet import Sheet

_MOST_REPORTS = 2000
# Not an lru_cache, which would hold on to every sheet as well.
_reports: dict[bytes, Report] = {}


def remembered_mark(sheet: Sheet, answers: Mapping[str, str], policy: Policy) -> Report:
    key = sha256(msgspec.json.encode((sheet, answers, policy))).digest()
    if (report := _reports.get(key)) is None:
        if len(_reports) >= _MOST_REPORTS:
            _reports.clear()
        report = _reports[key] = mark(sheet, answers, policy)
    return report
