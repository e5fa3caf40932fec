#!/bin/sh
# Checks the totals of some orders.
cd "$(dirname "$0")" || exit 2
passed=0
failed=0

# expect NAME TOTAL LINE...
expect() {
    name=$1 want=$2
    shift 2
    got=$(printf '%s\n' "$@" | sh shop.sh | awk '$1 == "Total" { print $2 }')
    if [ "$got" = "$want" ]; then
        passed=$((passed + 1))
        printf '\033[32mok\033[0m    %s\n' "$name"
    else
        failed=$((failed + 1))
        printf '\033[31mFAIL\033[0m  %s: want %s, got %s\n' "$name" "$want" "$got"
    fi
}

expect 'one loaf' '$6.50' bread,1
expect 'bread and milk' '$10.50' bread,1 milk,2
expect 'a bag of coffee' '$19.99' coffee,1
expect 'three jars of jam' '$13.05' jam,3
expect 'discount from $50' '$55.12' honey,5

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
