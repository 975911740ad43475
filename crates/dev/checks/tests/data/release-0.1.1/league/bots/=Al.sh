#!/bin/sh
while read -r line; do
  case $line in '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac
done
