// The page is one form, on its way back to the LMS.
document.querySelector("form").submit();
