"""`.xlsx` and `.ods` workbooks."""
