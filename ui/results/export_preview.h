#pragma once

#include <QWidget>
#include <memory>

#include "engine/results/export/export.h"
#include "ui/base/background.h"

class QPlainTextEdit;
class QTableWidget;

namespace framemill::ui {

class Label;

/// Shows how an export would begin: as a table, a text or a picture.
class ExportPreviewView : public QWidget {
    Q_OBJECT
public:
    ExportPreviewView();

    /// A format that cannot work has no preview.
    void preview(std::shared_ptr<const results::ResultSet> rows, const results::ExportRequest& request);
    void clear();

private:
    void present(const results::ExportPreview& preview, const QImage& picture);
    void fillTable(const std::vector<std::vector<std::string>>& lines);

    Label* m_caption;
    QTableWidget* m_table;
    QPlainTextEdit* m_text;
    Label* m_picture;
    BackgroundTask m_making;
};

}  // namespace framemill::ui
