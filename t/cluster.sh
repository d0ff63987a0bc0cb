#!/usr/bin/env bash
# The recipes for more than one machine: against an sshd of our own on loopback, and a mock of Slurm.
. "$(dirname "$0")/lib.sh"

export RECIPES=$ROOT/contrib/cluster
export RUN='tspec-run -c tests/testConfig.xml tests'

# Seven tests, of which the fifth fails, and in `whole` their results in one run.
make_suite() {
    local number

    mkdir tests
    echo '<testConfig tool="sh"><command>sh {files}</command></testConfig>' >tests/testConfig.xml
    echo '<testcase><input><file filter="*.sh"/></input><output type="positive"/></testcase>' >tests/tests.xml
    for number in 1 2 3 4 5 6 7; do
        echo "exit $((number == 5))" >"tests/$number.sh"
    done

    exits 1 sh -c "$RUN"
    results >whole
    test "$(wc -l <whole)" -eq 7
}

# Of the report in the file `stdout`.
results() {
    xtc-tap --exit-zero -q stdout | grep -E '^(not )?ok'
}

# Lets `ssh here` reach it, with keys made for this test. Its pid file shows that the port is ours.
start_sshd() {
    local port

    ssh-keygen -q -t ed25519 -N '' -f host-key
    ssh-keygen -q -t ed25519 -N '' -f user-key
    [ "$(id -u)" -ne 0 ] || mkdir -p /run/sshd

    for port in $(shuf -i 20000-32000 -n 5); do
        "$(command -v sshd)" -D -e -f /dev/null -o "ListenAddress 127.0.0.1:$port" \
            -o "HostKey $PWD/host-key" -o "PidFile $PWD/pid" -o "AuthorizedKeysFile $PWD/user-key.pub" \
            -o 'AuthenticationMethods publickey' -o 'StrictModes no' -o "SetEnv PATH=$BUILD/bin:/usr/bin:/bin" &
        while [ ! -s pid ] && kill -0 $! 2>/dev/null; do sleep 0.05; done
        [ ! -s pid ] || break
    done
    test -s pid
    trap 'kill "$(cat pid)"' EXIT

    echo "[127.0.0.1]:$port $(cat host-key.pub)" >known
    printf '%s\n' 'HostName 127.0.0.1' "Port $port" 'BatchMode yes' 'IdentitiesOnly yes' 'IdentityAgent none' \
        "IdentityFile $PWD/user-key" "UserKnownHostsFile $PWD/known" >ssh-config
    export PARALLEL_SSH="ssh -F $PWD/ssh-config" PARALLEL_HOME=$PWD
}

check 'GNU parallel over ssh gives the report of one run, and a lost shard is trouble' <<'END'
PATH=$PATH:/usr/sbin
needs parallel ssh sshd
make_suite
start_sshd
run="test -n \"\$SSH_CONNECTION\" && $RUN"
exits 1 "$RECIPES/parallel.sh" 3 here "$run"
results | same whole
exits 2 "$RECIPES/parallel.sh" 2 here "mkdir once && $run"
contains stderr 'not complete'
END

check 'so does the Slurm recipe' <<'END'
make_suite
mkdir bin
cat >bin/sbatch <<'MOCK'
#!/bin/bash
for task in $(seq "${3#1-}" | grep -vx "${LOST-}"); do
    SLURM_ARRAY_TASK_ID=$task sh -c "${!#}" >"${5/\%a/$task}" 2>&1
done
MOCK
chmod +x bin/sbatch
PATH=$PWD/bin:$PATH
exits 1 "$RECIPES/slurm.sh" 3 "$RUN"
results | same whole
LOST=2 exits 2 "$RECIPES/slurm.sh" 3 "$RUN"
contains stderr 'shard 2/3'
END

finish
