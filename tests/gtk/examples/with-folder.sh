#!/usr/bin/env bash
# Runs a command with one more argument: a new folder, with the files that drive-browser.c expects.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# add NAME SIZE DATE
add() {
  truncate --size "$2" "$folder/$1"
  touch --date "$3" "$folder/$1"
}

mkdir "$folder/archive" "$folder/Music"
add film.mp4 5GB '2023-02-09 09:30'
add Notes.txt 900 '2022-12-20 18:05'
add photo.png 20KB '2024-04-10 12:00'
add .secret 1 '2019-03-02 07:00'
add Music/.track 3 '2020-01-01 00:00'
ln -s .track "$folder/Music/song.ogg"
touch --date '2021-05-05 08:00' "$folder/archive"
touch --date '2020-01-01 00:00' "$folder/Music"

"$@" "$folder"
