/* The files under web/, which web/embed.sh turns into C at build time. */
#pragma once

extern const char html_shell[], html_style[], html_script[];

/* The script's SHA-256 in base64: the content security policy lets no other run. */
extern const char html_script_digest[];
