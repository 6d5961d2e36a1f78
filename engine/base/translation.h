#pragma once

/// Marks text for `lupdate`. The engine stays in English; the window translates what it shows.
#define FM_TR(context, text) text
