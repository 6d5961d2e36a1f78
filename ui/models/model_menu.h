#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ui/widgets/notice.h"

class QLineEdit;

namespace framemill::ui {

class Shell;

/// Gives a field for a model's id a button, and the key Alt+Down, that list the models on this computer.
void addModelMenu(QLineEdit* field, const Shell& shell);

/// Offers the user's own models in the place of one that is missing: one by its name, several in a menu
/// beneath `notice`. There must be some.
Remedy standInRemedy(QWidget* notice, const std::vector<std::string>& ids,
                     const std::function<void(const std::string&)>& use);

}  // namespace framemill::ui
