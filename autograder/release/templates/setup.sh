#!/usr/bin/env bash
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
root=$(dirname "$source")
python="$root/python/env/bin/python"
# Student code may run as another user, who must be able to read all that is installed here.
umask 022

if ! python3 -c 'import ensurepip, ctypes; ctypes.CDLL("libseccomp.so.2")' 2> /dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-venv libseccomp2
fi

# uv finds the release's version of Python, and downloads it if the image has another.
python3 -m venv "$root/python/uv"
"$root/python/uv/bin/pip" install --no-cache-dir uv
UV_PYTHON_INSTALL_DIR="$root/python/base" "$root/python/uv/bin/uv" venv --no-project \
    --python "$(cat "$source/python-version")" "$root/python/env"
"$python" -m ensurepip
"$python" -m pip install --no-cache-dir --requirement "$source/requirements.txt"
cp -r "$source/engine/autograder" "$("$python" -c 'import site; print(site.getsitepackages()[0])')"

DIMRED_CACHE="$root/cache" "$python" -I -m autograder.hosts.gradescope prove "$root"
