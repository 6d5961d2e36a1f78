#pragma once

class QLineEdit;

namespace framemill::ui {

class Shell;

/// Gives a field for a model's id a button, and the key Alt+Down, that list the models on this computer.
void addModelMenu(QLineEdit* field, const Shell& shell);

}  // namespace framemill::ui
