#pragma once

#include <QIcon>

#include "ui/theme/theme.h"

namespace framemill::ui {

/// resources/icons/NAME.svg, whose `currentColor` is the token's colour in whatever theme it is painted.
QIcon iconOf(const QString& name, Token color = Token::Text);

}  // namespace framemill::ui
