/* Binds Node-API on Windows. An import table would have to name the host, and "node.exe" is wrong
 * for Bun, Deno, Electron and a renamed Node. So this file defines the pointers that the compiler
 * calls imports through, and fills them from whichever program loaded the addon. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* All that addon.c calls. One left out is a link error. */
#define IMPORTS(X)                                                                                 \
  X(napi_create_arraybuffer)                                                                       \
  X(napi_create_function)                                                                          \
  X(napi_create_int32)                                                                             \
  X(napi_create_object)                                                                            \
  X(napi_create_typedarray)                                                                        \
  X(napi_get_cb_info)                                                                              \
  X(napi_get_typedarray_info)                                                                      \
  X(napi_is_arraybuffer)                                                                           \
  X(napi_get_value_string_utf8)                                                                    \
  X(napi_get_value_uint32)                                                                         \
  X(napi_set_named_property)                                                                       \
  X(napi_throw_error)

#define DEFINE(name) FARPROC __imp_##name;
IMPORTS(DEFINE)

#define BIND(name)                                                                                 \
  __imp_##name = GetProcAddress(host, #name);                                                      \
  if (!__imp_##name) return FALSE;

/* Runs once, before any thread can call the addon. FALSE makes loading fail with an error. */
BOOL WINAPI DllMain(HINSTANCE self, DWORD event, LPVOID reserved) {
  (void)self, (void)reserved;
  if (event != DLL_PROCESS_ATTACH) return TRUE;
  const HMODULE host = GetModuleHandleW(NULL);
  IMPORTS(BIND)
  return TRUE;
}
