# shellcheck shell=sh
# Prints a table that is long enough for the vector paths and for threads: csv, quoted or jsonl.
case $1 in
csv) header='id,black,white,board\n' row='%d,%s%s,%s%s,%s %s %s %s %s\n' ;;
quoted) header='"id","black","white","board"\n' row='"%d, a","%s %s","%s %s","%s,%s,%s,%s,%s"\n' ;;
jsonl) header='' row='{"id":%d,"black":["%s","%s"],"white":"%s%s","board":"%s%s%s%s%s"}\n' ;;
esac
handrank deal --game holdem --count 60000 --seed 8 | tr -d '|' | sed 's/\([^ ][^ ]\)/\1 /g' |
    awk -v header="$header" -v row="$row" '
        BEGIN { printf header }
        { printf row, NR, $1, $2, $3, $4, $5, $6, $7, $8, $9 }'
