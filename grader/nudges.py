"""A first hint for a part that is not calculated: what to think about, and never the answer."""

_ANY = "Put the answer in your own words first. Then test each option against what you are shown."

# By kind, and then by the part's name. A nudge must suit every form that its part can take.
# fmt: off
_NUDGES = {
    "assumptions": {
        "doubt": "Ask what the line takes for granted about its errors and its sample. Which of "
        "those does this study put at risk?",
        "effect": "Think of someone who uses the line to predict. Where would they be misled?",
        "normality": "Go through how the slope and intercept are calculated. What does that need?",
    },
    "compare-models": {
        "best": "Which figures show how a model does on points that it has never seen?",
        "overfitting": "Compare each model's error on its training data with that on test data.",
        "sample_sizes": "A total grows with the number of points. How can you allow for that?",
        "large_errors": "One of the two measures squares each error. What does that do to a "
        "large one?",
        "cross_validation": "What could go wrong with just one split into training and test data?",
    },
    "describe-scatter": {
        "variables": "Which of the things measured would you use to predict the other?",
        "direction": "Read the plot from left to right. What happens to the heights of the points?",
        "form": "Imagine one smooth stroke through the points. What shape would it have?",
        "strength": "If you knew x, how closely could you guess y?",
        "match_r": "Take the sign of r first, and then its size. What does each say about a plot?",
        "compare_r": "A correlation has a sign and a size. Which of the two is about strength?",
    },
    "error-measures": {
        "units": "Start from the units of one residual, and follow them through the formula.",
        "outlier": "Try it: find each measure for residuals of 1, 1, 1, and then for 1, 1, 10.",
    },
    "extrapolation": {
        "name": "Find the least and the greatest x in the data. Where does this x lie?",
        "trust": "For each x, ask what evidence there is about how y behaves there.",
    },
    "find-the-error": {
        "step": "Write each step's formula yourself, and compare. A step can be sound even if it "
        "starts from a wrong number.",
        "cause": "Do the faulty step yourself, and see where your numbers first differ from these.",
    },
    "influence": {
        "change": "Picture the line with the marked point and without. Which way does it pull?",
        "action": "What is known about whether this point is true?",
    },
    "interpret-intercept": {
        "meaning": "Which value of x leaves only the intercept in the equation? Say that in words.",
        "meaningful": "Picture the case that the intercept describes. Does the data cover it?",
    },
    "interpret-slope": {
        "meaning": "Predict at one x, and again one unit higher. What changed, and in which units?",
    },
    "least-squares": {
        "better": "What is it that “least squares” makes least?",
        "why_squared": "Try adding the residuals 5 and −5, with and without squaring them.",
        "no_line": "Sketch each set. When could the slope's formula fail to give a number?",
    },
    "line-by-eye": {
        "aim": "Picture the line that each option would give. Which would predict new points best?",
    },
    "r-squared": {
        "meaning": "R² = 1 − SSE/SST. What do SSE and SST each measure?",
        "conclusion": "Start from what R² measures. Does the option claim more than that?",
    },
    "residual": {
        "sign": "Write down how a residual is calculated. Which of its two numbers is larger here?",
    },
    "residual-plot": {
        "pattern": "Scan from left to right, watching the middle of the points and their spread.",
        "conclusion": "Say what the plot shows. Could one number such as R² have told you that?",
    },
    "residual-table": {
        "sum": "Add them up with their signs. Would other data have given a different total?",
    },
}
# fmt: on
_FOR_WHOLE_KIND = {
    "vocabulary": "Say what each term means in your own words, then compare with the description.",
}


def choice_nudge(kind: str, part_name: str) -> str:
    return _NUDGES.get(kind, {}).get(part_name) or _FOR_WHOLE_KIND.get(kind, _ANY)
