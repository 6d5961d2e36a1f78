#pragma once

#include "engine/results/objects/objects.h"
#include "ui/results/scene.h"

namespace framemill::ui {

/// Gives a scene what only the job's objects know: its time, its lines and zones, and the ways by which its
/// tracks came. Not for the window's thread.
void addContext(Scene& scene, const results::objects::ObjectSet& set);

}  // namespace framemill::ui
