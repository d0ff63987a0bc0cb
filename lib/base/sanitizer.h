/* Defines HAS_ADDRESS_SANITIZER, for which GCC and Clang each have their own test. */
#ifndef XTC_BASE_SANITIZER_H
#define XTC_BASE_SANITIZER_H

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

#endif
