# Reads the products, then an order, and prints its receipt.

BEGIN {
    DISCOUNT_FROM = to_cents(50)
    DISCOUNT_PERCENT = 10
}

function print_row(label, cents) {
    printf "%-24s %9s\n", label, format_money(cents)
}

NR == FNR {
    name[$1] = $2
    price[$1] = to_cents($3)
    next
}

!($1 in price) {
    print "Unknown product: " $1
    failed = 1
    exit
}

{
    print_row($2 " x " name[$1], $2 * price[$1])
    total += $2 * price[$1]
}

END {
    if (failed) exit 1
    if (total >= DISCOUNT_FROM) {
        discount = percent_of(total, DISCOUNT_PERCENT)
        print_row("Discount", discount)
        total -= discount
    }
    print_row("Total", total)
}
