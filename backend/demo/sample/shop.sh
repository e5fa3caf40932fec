#!/bin/sh
# Prints the receipt for an order: a file, or standard input.
here=$(dirname "$0")
LC_ALL=C awk -F, -f "$here/src/money.awk" -f "$here/src/receipt.awk" "$here/data/products.csv" "${1:--}"
