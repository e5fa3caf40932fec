# Amounts are whole cents, so that sums are exact.

function to_cents(dollars) {
    return int(dollars * 100)
}

# Half a cent rounds up.
function percent_of(cents, percent) {
    return int((cents * percent + 50) / 100)
}

function format_money(cents) {
    return sprintf("$%d.%02d", cents / 100, cents % 100)
}
