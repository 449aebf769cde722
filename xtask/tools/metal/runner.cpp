// Runs entry points that were compiled against the stand-in for Metal's library.
//
// Messages are those of xtask's workers. A request is a library, a function in it, the grid as
// seven words (workgroups, their size, whether there are barriers), and then names and bytes in
// turn. The product is all those bytes afterwards, and a last one that says if `discard` ran.
// Any fault ends the process, which fails the request.

#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace {

using Message = std::vector<std::string>;
using Triple = std::array<uint32_t, 3>;

constexpr size_t PAGE = 4096;
constexpr size_t STACK_SIZE = 16 << 20;
constexpr char FILLER = 0x5a;

[[noreturn]] void die(const std::string &why) {
    std::fprintf(stderr, "%s\n", why.c_str());
    std::_Exit(1);
}

// Bytes that end as near an inaccessible page as their alignment allows, with filler around them.
class Guarded {
  public:
    explicit Guarded(size_t size) : size(size), usable((size / PAGE + 1) * PAGE) {
        void *mapped =
            mmap(nullptr, usable + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) die("out of memory");
        first = static_cast<char *>(mapped) + PAGE;
        mprotect(first, usable, PROT_READ | PROT_WRITE);
        data = first + (usable - size) / 16 * 16;
        std::fill(first, data, FILLER);
        std::fill(data + size, first + usable, FILLER);
    }
    Guarded(const Guarded &) = delete;
    ~Guarded() { munmap(first - PAGE, usable + 2 * PAGE); }

    bool is_intact() const {
        auto is_filler = [](char byte) { return byte == FILLER; };
        return std::all_of(first, data, is_filler) &&
               std::all_of(data + size, first + usable, is_filler);
    }

    char *data;
    const size_t size;

  private:
    char *first;
    const size_t usable;
};

struct Fiber {
    Guarded stack{STACK_SIZE};
    ucontext_t context;
    bool has_ended;
};

struct Grid {
    Triple groups, size;
    uint32_t has_barriers;
};

void (*entry_point)();
std::map<std::string, Guarded, std::less<>> values;
Grid grid;
Triple group;
uint32_t invocation;
bool has_discarded;

std::deque<Fiber> fibers;
ucontext_t scheduler;

Guarded &value(std::string_view name) {
    auto found = values.find(name);
    if (found == values.end()) die("nothing is bound to " + std::string(name));
    return found->second;
}

Triple position(uint32_t index, Triple size) {
    return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

// Finds a built-in input of a compute shader.
bool compute_input(std::string_view name, Triple &input) {
    Triple local = position(invocation, grid.size);
    if (name == "thread_index_in_threadgroup") input = {invocation, 0, 0};
    else if (name == "thread_position_in_threadgroup") input = local;
    else if (name == "threadgroup_position_in_grid") input = group;
    else if (name == "threadgroups_per_grid") input = grid.groups;
    else if (name == "thread_position_in_grid")
        for (size_t axis = 0; axis < 3; axis++)
            input[axis] = group[axis] * grid.size[axis] + local[axis];
    else return false;
    return true;
}

void run_fiber() {
    entry_point();
    fibers[invocation].has_ended = true;
}

// Runs each invocation up to its next barrier, the last first, so that a missing barrier shows.
void run_in_turns(uint32_t count) {
    if (fibers.size() < count) fibers.resize(count);
    for (uint32_t index = 0; index < count; index++) {
        Fiber &fiber = fibers[index];
        getcontext(&fiber.context);
        fiber.context.uc_stack.ss_sp = fiber.stack.data;
        fiber.context.uc_stack.ss_size = fiber.stack.size;
        fiber.context.uc_link = &scheduler;
        makecontext(&fiber.context, run_fiber, 0);
        fiber.has_ended = false;
    }
    for (uint32_t ended = 0; ended == 0;) {
        for (invocation = count; invocation-- > 0;) {
            swapcontext(&scheduler, &fibers[invocation].context);
            ended += fibers[invocation].has_ended;
        }
        if (ended != 0 && ended != count) die("only some invocations reached a barrier");
    }
}

void run_workgroup() {
    if (auto memory = values.find("threadgroup(0)"); memory != values.end())
        std::memset(memory->second.data, 1, memory->second.size);
    uint32_t count = grid.size[0] * grid.size[1] * grid.size[2];
    if (grid.has_barriers) return run_in_turns(count);
    for (invocation = 0; invocation < count; invocation++) entry_point();
}

void load(const std::string &path, const std::string &function) {
    static std::string loaded_path;
    static void *library;
    if (path != loaded_path) {
        if (library) dlclose(library);
        library = dlopen(path.c_str(), RTLD_NOW);
        if (!library) die(dlerror());
        loaded_path = path;
    }
    entry_point = reinterpret_cast<void (*)()>(dlsym(library, function.c_str()));
    if (!entry_point) die(dlerror());
}

std::string answer(const Message &request) {
    if (request.size() % 2 != 1 || request.size() < 3 || request[2].size() != sizeof grid)
        die("malformed request");
    load(request[0], request[1]);
    std::memcpy(&grid, request[2].data(), sizeof grid);
    values.clear();
    for (size_t part = 3; part < request.size(); part += 2) {
        const std::string &bytes = request[part + 1];
        auto [slot, is_new] = values.try_emplace(request[part], bytes.size());
        if (!is_new) die("two things are bound to " + request[part]);
        bytes.copy(slot->second.data, bytes.size());
    }
    has_discarded = false;
    for (uint32_t index = 0; index < grid.groups[0] * grid.groups[1] * grid.groups[2]; index++) {
        group = position(index, grid.groups);
        run_workgroup();
    }
    std::string product;
    for (size_t part = 3; part < request.size(); part += 2) {
        const Guarded &after = value(request[part]);
        if (!after.is_intact()) die("the code wrote outside " + request[part]);
        product.append(after.data, after.size);
    }
    return product + char(has_discarded);
}

bool read_number(uint32_t &number) { return std::fread(&number, sizeof number, 1, stdin) == 1; }

bool read_message(Message &message) {
    uint32_t count, size;
    if (!read_number(count)) return false;
    message.assign(count, {});
    for (std::string &part : message) {
        if (!read_number(size)) return false;
        part.resize(size);
        if (std::fread(part.data(), 1, size, stdin) != size) return false;
    }
    return true;
}

void write_number(size_t number) {
    auto word = uint32_t(number);
    std::fwrite(&word, sizeof word, 1, stdout);
}

} // namespace

extern "C" void wgslc_barrier() { swapcontext(&fibers[invocation].context, &scheduler); }
extern "C" void wgslc_discard() { has_discarded = true; }
extern "C" void wgslc_not_executable() { die("the stand-in cannot run this function"); }
extern "C" void wgslc_undefined(const char *what) {
    die(std::string("undefined in Metal: ") + what);
}

extern "C" void *wgslc_address(const char *name) { return value(name).data; }

extern "C" void wgslc_read(void *place, size_t size, const char *name) {
    std::memset(place, 0, size);
    if (Triple input; compute_input(name, input)) {
        std::memcpy(place, &input, std::min(size, sizeof input));
    } else {
        const Guarded &source = value(name);
        std::memcpy(place, source.data, std::min(size, source.size));
    }
}

extern "C" void wgslc_write(const void *place, size_t size, const char *name) {
    const Guarded &target = value(name);
    std::memcpy(target.data, place, std::min(size, target.size));
}

int main() {
    for (Message request; read_message(request);) {
        Message reply{"ok", "", answer(request)};
        write_number(reply.size());
        for (const std::string &part : reply) {
            write_number(part.size());
            std::fwrite(part.data(), 1, part.size(), stdout);
        }
        std::fflush(stdout);
    }
}
