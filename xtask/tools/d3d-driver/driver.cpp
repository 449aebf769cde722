// Serves Microsoft's shader compilers, DXC and FXC, over standard input and output.
//
// A message is a count and that many length-prefixed strings, all numbers 32-bit little-endian.
// A request is an operation, its input and its arguments. A reply is "ok" or "error", the
// compiler's words, and its product. The libraries are loaded from the folder of this program.

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

using Message = std::vector<std::string>;

// MinGW has no dxcapi.h, so these declare the leading methods of the interfaces in use.
struct Blob : IUnknown {
    virtual const char *data() = 0;
    virtual size_t size() = 0;
};
struct Result : IUnknown {
    virtual HRESULT status(HRESULT *) = 0;
    virtual HRESULT product(Blob **) = 0;
    virtual HRESULT words(Blob **) = 0;
};
struct Buffer {
    const void *data;
    size_t size;
    uint32_t code_page;
};
struct Compiler : IUnknown {
    virtual HRESULT compile(const Buffer *, const wchar_t **, uint32_t, void *, REFIID,
                            Result **) = 0;
    virtual HRESULT disassemble(const Buffer *, REFIID, Result **) = 0;
};
struct Utils : IUnknown {
    virtual void create_blob_from_blob() = 0;
    virtual void create_blob_from_pinned() = 0;
    virtual void move_to_blob() = 0;
    virtual HRESULT create_blob(const void *, uint32_t, uint32_t, Blob **) = 0;
};
struct Validator : IUnknown {
    virtual HRESULT validate(Blob *, uint32_t, Result **) = 0;
};
struct Assembler : IUnknown {
    virtual HRESULT assemble(Blob *, Result **) = 0;
};

namespace {

struct Release {
    void operator()(IUnknown *object) const { object->Release(); }
};
template <typename T> using Owned = std::unique_ptr<T, Release>;

[[noreturn]] void die(const char *why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(1);
}

GUID guid(const wchar_t *text) {
    GUID id;
    if (FAILED(IIDFromString(text, &id))) die("malformed GUID");
    return id;
}

// By full path: a bare name would find Wine's imitation of FXC.
template <typename Function> Function *import(const wchar_t *library, const char *name) {
    std::wstring path(MAX_PATH, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), MAX_PATH));
    path.replace(path.rfind(L'\\') + 1, std::wstring::npos, library);
    FARPROC address = GetProcAddress(LoadLibraryW(path.c_str()), name);
    if (!address) die("cannot load the compiler's library");
    return reinterpret_cast<Function *>(reinterpret_cast<void *>(address));
}

template <typename T> T *create(const wchar_t *class_id, const wchar_t *interface_id) {
    static auto *create_instance =
        import<HRESULT(REFCLSID, REFIID, T **)>(L"dxcompiler.dll", "DxcCreateInstance");
    T *object = nullptr;
    if (FAILED(create_instance(guid(class_id), guid(interface_id), &object)))
        die("cannot create a DXC object");
    return object;
}

Compiler &compiler() {
    static auto *object = create<Compiler>(L"{73e22d93-e6ce-47f3-b5bf-f0664f39c1b0}",
                                           L"{228b4687-5a6a-4730-900c-9702b2203f54}");
    return *object;
}

const GUID result_id = guid(L"{58346cda-dde7-4497-9461-6f87af5e0659}");

Owned<Blob> to_blob(const std::string &bytes) {
    static auto *utils = create<Utils>(L"{6245d6af-66e0-48fd-80b4-4d271796748c}",
                                       L"{4605c4cb-2019-492a-ada4-65f20bb7d67f}");
    Blob *blob = nullptr;
    if (FAILED(utils->create_blob(bytes.data(), bytes.size(), 0, &blob))) die("out of memory");
    return Owned<Blob>(blob);
}

std::string take_bytes(Blob *blob) {
    Owned<Blob> owner(blob);
    return blob && blob->size() ? std::string(blob->data(), blob->size()) : std::string();
}

Message reply(HRESULT status, Blob *words, Blob *product) {
    std::string text = take_bytes(words).c_str();
    if (FAILED(status) && text.empty()) {
        char code[40];
        std::snprintf(code, sizeof code, "failed with HRESULT %08lx", status);
        text = code;
    }
    return {SUCCEEDED(status) ? "ok" : "error", text, take_bytes(product)};
}

Message reply(HRESULT status, Result *result) {
    Owned<Result> owner(result);
    Blob *words = nullptr, *product = nullptr;
    if (result) {
        result->status(&status);
        result->words(&words);
        result->product(&product);
    }
    return reply(status, words, product);
}

// Arguments: DXC's command line.
Message dxc_compile(const Message &request) {
    std::vector<std::wstring> arguments;
    for (size_t i = 2; i < request.size(); i++) {
        std::wstring wide(request[i].size(), L'\0');
        wide.resize(MultiByteToWideChar(CP_UTF8, 0, request[i].data(), request[i].size(),
                                        wide.data(), wide.size()));
        arguments.push_back(wide);
    }
    std::vector<const wchar_t *> argv;
    for (const auto &argument : arguments) argv.push_back(argument.c_str());
    Buffer source{request[1].data(), request[1].size(), CP_UTF8};
    Result *result = nullptr;
    HRESULT status =
        compiler().compile(&source, argv.data(), argv.size(), nullptr, result_id, &result);
    return reply(status, result);
}

Message dxc_disassemble(const Message &request) {
    Buffer container{request[1].data(), request[1].size(), 0};
    Result *result = nullptr;
    HRESULT status = compiler().disassemble(&container, result_id, &result);
    return reply(status, result);
}

// The product is the container, signed.
Message dxc_validate(const Message &request) {
    static auto *validator = create<Validator>(L"{8ca3e215-f728-4cf3-8cdd-88af917587a1}",
                                               L"{a6e82bd2-1fd7-4826-9811-2857e797f49a}");
    const uint32_t sign_in_place = 1;
    Owned<Blob> container = to_blob(request[1]);
    Result *result = nullptr;
    HRESULT status = validator->validate(container.get(), sign_in_place, &result);
    Message answer = reply(status, result);
    answer[2] = take_bytes(container.release());
    return answer;
}

// The input is LLVM text or bitcode.
Message dxc_assemble(const Message &request) {
    static auto *assembler = create<Assembler>(L"{d728db68-f903-4f80-94cd-dccf76ec7151}",
                                               L"{091f7a26-1c1f-4948-904b-e6e3a8a771d5}");
    Result *result = nullptr;
    HRESULT status = assembler->assemble(to_blob(request[1]).get(), &result);
    return reply(status, result);
}

// Arguments: the entry point, the profile, and the flags in decimal.
Message fxc_compile(const Message &request) {
    static auto *compile =
        import<HRESULT(const void *, size_t, const char *, void *, void *, const char *,
                       const char *, UINT, UINT, Blob **, Blob **)>(L"d3dcompiler_47.dll",
                                                                    "D3DCompile");
    Blob *words = nullptr, *product = nullptr;
    HRESULT status = compile(request[1].data(), request[1].size(), "shader.hlsl", nullptr, nullptr,
                             request.at(2).c_str(), request.at(3).c_str(),
                             std::stoul(request.at(4)), 0, &product, &words);
    return reply(status, words, product);
}

Message fxc_disassemble(const Message &request) {
    static auto *disassemble = import<HRESULT(const void *, size_t, UINT, const char *, Blob **)>(
        L"d3dcompiler_47.dll", "D3DDisassemble");
    Blob *product = nullptr;
    HRESULT status = disassemble(request[1].data(), request[1].size(), 0, nullptr, &product);
    return reply(status, nullptr, product);
}

Message serve(const Message &request) {
    if (request.size() < 2) die("a request needs an operation and an input");
    if (request[0] == "dxc-compile") return dxc_compile(request);
    if (request[0] == "dxc-disassemble") return dxc_disassemble(request);
    if (request[0] == "dxc-validate") return dxc_validate(request);
    if (request[0] == "dxc-assemble") return dxc_assemble(request);
    if (request[0] == "fxc-compile") return fxc_compile(request);
    if (request[0] == "fxc-disassemble") return fxc_disassemble(request);
    die("unknown operation");
}

bool read_number(uint32_t &number) { return std::fread(&number, sizeof number, 1, stdin) == 1; }

bool read_message(Message &message) {
    uint32_t count = 0, size = 0;
    if (!read_number(count)) return false;
    message.resize(count);
    for (auto &part : message) {
        if (!read_number(size)) return false;
        part.resize(size);
        if (std::fread(part.data(), 1, size, stdin) != size) return false;
    }
    return true;
}

void write_number(uint32_t number) { std::fwrite(&number, sizeof number, 1, stdout); }

void write_message(const Message &message) {
    write_number(message.size());
    for (const auto &part : message) {
        write_number(part.size());
        std::fwrite(part.data(), 1, part.size(), stdout);
    }
    std::fflush(stdout);
}

} // namespace

int main() {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    for (Message request; read_message(request);) write_message(serve(request));
}
