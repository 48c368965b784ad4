#!/usr/bin/env bash
# Test a CRLF checkout of HEAD with Windows Python under Wine. `make test-wine` runs this.
# Usage: test_under_wine.sh UV FOLDER
set -euo pipefail
uv=$(realpath "$1")
home=$(realpath -m "$2")

for program in git micromamba wine; do
    command -v $program >/dev/null || { echo "This check needs $program." >&2; exit 1; }
done

# Wine 8 lacks calls that Python 3.12 and later make.
if [ ! -e "$home/python/python.exe" ]; then
    micromamba create -y -q -p "$home/python" --platform win-64 \
        --override-channels -c conda-forge python=3.11
fi

rm -rf "$home/checkout"
git clone -q --config core.autocrlf=true "$(dirname "$0")/.." "$home/checkout"
cd "$home/checkout"

# Wine 8 can't load extensions that are written in Rust, which jsonschema has used since 4.18.
"$uv" pip install -q --python-platform windows --python-version 3.11 \
    --target "$home/python/Lib/site-packages" -r requirements-dev.txt "jsonschema<4.18"

export WINEPREFIX=$home/prefix WINEDEBUG=-all
# NumPy needs Microsoft's C library, which comes with this Python, in place of Wine's.
export WINEDLLOVERRIDES="ucrtbase=n,b"

# Under Wine, Python can't start if its standard streams are files, so they are pipes.
# We don't wait for `cat`, since the child of a process that a test kills may hold its pipe open.
windows_python() {
    true | wine "$home/python/python.exe" "$@" > >(cat) 2>&1
}

left_out=(
    # Pydantic and resvg are written in Rust, too.
    --ignore src/cardrites/core/codec/pydantic_schemas.py
    --ignore src/cardrites/display/raster.py
    --ignore tests/core/test_schemas.py
    --ignore tests/examples/test_server.py
    --deselect "tests/display/test_card_pictures.py::test_a_slip_is_named[<lambda>-from 1 to 10000]"
    # Any ProcessPoolExecutor hangs under Wine 8.
    --deselect tests/properties/test_saving.py::test_everything_survives_pickle_deepcopy_and_a_spawn_pool
    --deselect tests/cli/test_simulate.py::test_the_command_gives_the_librarys_results_with_any_number_of_jobs
    # Dask is not installed.
    --deselect "tests/lab/test_checkpoints.py::test_a_study_that_is_killed_at_random_equals_the_unbroken_one[dask]"
)
pytest=(-m pytest -q -n auto -o faulthandler_timeout=300 -o faulthandler_exit_on_timeout=true)

windows_python examples/demo.py | tail -n 1
windows_python "${pytest[@]}" "${left_out[@]}" -m "not slow"
windows_python "${pytest[@]}" "${left_out[@]}" -m slow tests/cli tests/lab/test_checkpoints.py
