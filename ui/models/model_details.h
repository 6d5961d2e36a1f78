#pragma once

#include <QWidget>

#include "engine/models/library/inspection.h"

namespace framemill::ui {

/// All that is known of one model, with buttons for `commands` of which the first stands out.
class ModelDetails : public QWidget {
    Q_OBJECT
public:
    ModelDetails(const models::ModelReport& model, const QList<QAction*>& commands);
};

}  // namespace framemill::ui
