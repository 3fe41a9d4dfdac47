/* Gathers the functions that the user did not write, by their mangled namespace, so that the
   hooks can tell them from an address. See runtime/executable.hpp. */
SECTIONS {
  emu_library 0 : {
    *(.text._ZN3cub* .text._ZNK3cub* .text._ZZN3cub* .text._ZZNK3cub*)
    *(.text._ZN6thrust* .text._ZNK6thrust* .text._ZZN6thrust* .text._ZZNK6thrust*)
  }
  emu_support 0 : {
    *(.text._ZN3emu* .text._ZNK3emu* .text._ZN[VK][K]3emu* .text._ZZN3emu* .text._ZZNK3emu*)
    *(.text._ZN10emu_device* .text._ZNK10emu_device* .text._ZZN10emu_device*)
    *(.text._ZN4cuda* .text._ZN[VK]4cuda* .text._ZNVK4cuda* .text._ZZN4cuda* .text._ZZNK4cuda*)
    *(.text._ZN6nvcuda* .text._ZN7__half2* .text._ZNK7__half2*)
    *(.text._ZN6__half* .text._ZN[VK]6__half* .text._ZNVK6__half*)
    *(.text._ZN13__nv_bfloat16* .text._ZN[VK]13__nv_bfloat16* .text._ZNVK13__nv_bfloat16*)
    *(.text._ZN14__nv_bfloat162* .text._ZNK14__nv_bfloat162*)
    *(.text._ZN18cooperative_groups* .text._ZNK18cooperative_groups* .text._ZZN18cooperative_groups*)
    *(.text._ZSt* .text._ZNSt* .text._ZNKSt* .text._ZN9__gnu_cxx* .text._ZNK9__gnu_cxx*)
    *(.text.sincos .text.sincosf .text.__sincosf)
    /* Copy and move constructors and assignments, which are mostly the compiler's own. */
    *(.text._Z*C[12]ERKS*_ .text._Z*C[12]EOS*_ .text._Z*aSERKS*_ .text._Z*aSEOS*_)
  }
  .text 0 : { *(.text .text.*) }
}
