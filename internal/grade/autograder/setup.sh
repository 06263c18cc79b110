#!/bin/sh
# There is nothing to install. Running verify once makes the image's build fail,
# and not the first student's submission, if the binary does not suit the image.
set -eu
cd "$(dirname "$0")"
[ ! -d source ] || cd source
chmod +x verify
./verify --version
