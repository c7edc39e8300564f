"""What `plainly explain` and the rule reference say about the fix of a rule."""

FIXES = {
    None: "none",
    "safe": "safe (`plainly fix`)",
    "unsafe": "unsafe (`plainly fix --unsafe`)",
    "both": "safe in some cases (`plainly fix`) and unsafe in others (`plainly fix --unsafe`)",
}
