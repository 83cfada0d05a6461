# shellcheck shell=bash
# Finds or makes a system with GIMP 3, and runs commands in it. Sourced by the scripts.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache_dir=${XDG_CACHE_HOME:-$HOME/.cache}/edge-relax

# Chooses the Debian root to work in. The usual one gives way to a system that has GIMP 3 itself.
choose_root() {
    case $1 in
    debian-13 | wine) root_suite=trixie ;;
    gimp-3.2) root_suite=forky ;;
    *)
        echo "There is no root named $1; choose debian-13, gimp-3.2 or wine" >&2
        exit 2
        ;;
    esac
    root_name=$1 root_dir=$cache_dir/$1
}
choose_root debian-13

# Prints the Debian packages of the named groups in scripts/packages.txt.
packages_of() {
    local group
    for group; do
        sed -n "s/^$group: *//p" "$source_dir/scripts/packages.txt"
    done | xargs -n1
}

# Prints those of the packages that the dpkg database in the folder $1 lacks.
missing_from() {
    local database=$1
    shift
    comm -23 <(printf '%s\n' "$@" | sort -u) <(
        dpkg-query --admindir="$database" -W -f '${db:Status-Status} ${Package}\n' 2>/dev/null |
            sed -n 's/^installed //p' | sort -u
    )
}

confirm() {
    echo "$1" | fold -s >&2
    [[ -t 0 ]] || return 0
    local answer
    read -r -p "Go on? [Y/n] " answer
    [[ ${answer:-y} == [Yy]* ]] || exit 1
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif sudo true; then
        sudo "$@"
    else
        echo "That needs root, which sudo did not give. Ask an administrator to do it, and then run this again." >&2
        exit 1
    fi
}

# Runs a command that installs packages in the Debian root $1, and then makes all its files the user's.
# A namespace in which the user is root will do, where the system allows one.
fill_root() {
    local root=$1 owner=0:0 status=0 as=(unshare --map-root-user --map-auto --pid --fork --mount-proc)
    shift
    if ((EUID == 0)) || ! "${as[@]}" true 2>/dev/null; then
        as=(as_root) owner=$(id -u):$(id -g)
    fi
    "${as[@]}" "$@" || status=$?
    ((EUID == 0)) || [[ ! -d $root ]] || "${as[@]}" chown -Rh "$owner" "$root"
    return $status
}

install_on_host() {
    local missing
    mapfile -t missing < <(missing_from /var/lib/dpkg "$@")
    ((${#missing[@]})) || return 0
    confirm "This installs with apt: ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

host_will_do() {
    [[ $root_name == debian-13 ]] || return 1
    [[ $(gimp-console --version 2>/dev/null) == *"version 3."* ]] ||
        [[ $(apt-cache policy libgimp-3.0-dev 2>/dev/null) == *"Candidate: 3."* ]]
}

# The root is made under another name and moved into place, so that an interrupted run leaves none.
make_root() {
    local tools=(mmdebstrap bubblewrap debian-archive-keyring)
    ((EUID == 0)) || tools+=(uidmap)
    install_on_host "${tools[@]}"
    confirm "This makes a root of Debian $root_suite, of 2 to 5 GB, in $root_dir, with: $*"
    mkdir -p "$cache_dir"
    fill_root "$root_dir.new" rm -rf "$root_dir.new"
    # The root's apt reaches the archive as this system's does.
    local downloading
    downloading=$(apt-config dump | grep -E '^Acquire::(Check-|https?::)' | xargs -d '\n') || true
    fill_root "$root_dir.new" mmdebstrap --variant=apt ${downloading:+--aptopt="$downloading"} --include="$*" \
        "$root_suite" "$root_dir.new"
    mv "$root_dir.new" "$root_dir"
}

install_in_root() {
    [[ -d $root_dir ]] || make_root "$@"
    local missing
    mapfile -t missing < <(missing_from "$root_dir/var/lib/dpkg" "$@")
    ((${#missing[@]})) || return 0
    confirm "This installs in $root_dir: ${missing[*]}"
    local apt=(fill_root "$root_dir" bwrap --bind "$root_dir" / --dev /dev --proc /proc --chdir /
        --ro-bind /etc/resolv.conf /etc/resolv.conf env PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o APT::Sandbox::User=root)
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# Installs what is missing of the named groups of packages.
provide() {
    local packages
    mapfile -t packages < <(packages_of "$@")
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If a step fails, install this system's counterparts of: ${packages[*]}" >&2
    elif host_will_do; then
        install_on_host "${packages[@]}"
    else
        install_in_root "${packages[@]}"
    fi
}

# Runs a command where GIMP 3 is. In the root, the user's files keep their paths.
with_gimp_3() {
    if [[ ! -d $root_dir ]] || host_will_do; then
        "$@"
        return
    fi
    local folder binds=()
    for folder in /*; do
        case $folder in
        /bin | /boot | /dev | /etc | /lib* | /proc | /run | /sbin | /usr | /var) ;;
        *) [[ -d $folder ]] && binds+=(--bind "$folder" "$folder") ;;
        esac
    done
    bwrap --bind "$root_dir" / --dev /dev --proc /proc "${binds[@]}" --bind-try /run/user /run/user \
        --ro-bind /etc/passwd /etc/passwd --ro-bind /etc/group /etc/group --die-with-parent \
        --setenv PATH "$cache_dir/tools/bin:/usr/local/bin:/usr/bin:/usr/sbin" --chdir "$PWD" "$@"
}

# Debian has no ruff, so it comes from conda-forge or PyPI, into the cache.
provide_ruff() {
    PATH=$cache_dir/tools/bin:$PATH
    if with_gimp_3 sh -c 'command -v ruff' >/dev/null; then
        return
    elif command -v micromamba >/dev/null; then
        confirm "This installs ruff from conda-forge in $cache_dir/tools"
        micromamba create -y -q -p "$cache_dir/ruff" -c conda-forge --no-deps 'ruff=0.16.*'
    else
        confirm "This installs ruff from PyPI in $cache_dir/tools"
        with_gimp_3 python3 -m pip install -q --target "$cache_dir/ruff" 'ruff==0.16.*'
    fi
    mkdir -p "$cache_dir/tools/bin"
    ln -sf "$cache_dir/ruff/bin/ruff" "$cache_dir/tools/bin/ruff"
}
