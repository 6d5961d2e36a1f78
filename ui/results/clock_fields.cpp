#include "ui/results/clock_fields.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QSignalBlocker>
#include <set>

#include "engine/results/camera_times.h"
#include "engine/results/objects/setup.h"
#include "engine/results/result_set.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ClockFields::ClockFields(Qt::Orientation orientation)
    : m_camera(new QComboBox),
      m_setting(new QLineEdit),
      m_summary((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()) {
    m_camera->setObjectName("clockCamera");
    m_camera->setAccessibleName(tr("Folder or file of the camera"));
    m_camera->setEditable(true);
    m_camera->setInsertPolicy(QComboBox::NoInsert);
    m_camera->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_camera->addItem(tr("All cameras"));
    m_setting->setObjectName("clockSetting");
    m_setting->setAccessibleName(tr("True start, or shift"));
    m_setting->setPlaceholderText(m_setting->accessibleName());
    auto* fields =
        new QBoxLayout(orientation == Qt::Horizontal ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    fields->addWidget(m_camera, 1);
    fields->addWidget(m_setting, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addLayout(fields);
    column->addWidget(m_summary);

    connect(m_camera, &QComboBox::currentTextChanged, this, &ClockFields::showSetting);
    connect(m_setting, &QLineEdit::editingFinished, this, [this] {
        if (m_isChanged) emit edited();
    });
    connect(m_setting, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_isChanged = true;
        if (text.trimmed().isEmpty())
            m_clocks.erase(camera());
        else
            m_clocks[camera()] = text.toStdString();
        summarise();
    });
    summarise();
}

void ClockFields::offer(const std::filesystem::path& outputFolder, size_t inputs,
                        const std::function<std::string_view(size_t)>& nameOf) {
    const bool isOtherJob = m_outputFolder != outputFolder;
    if (!isOtherJob && m_inputs == inputs) return;
    m_outputFolder = outputFolder;
    m_inputs = inputs;
    if (isOtherJob) {
        m_camera->setCurrentIndex(0);
        m_camera->setEditText(m_camera->itemText(0));
        while (m_camera->count() > 1) m_camera->removeItem(m_camera->count() - 1);
        summarise();
    }
    constexpr size_t mostFolders = 500;
    std::set<std::string_view> folders;
    for (size_t input = 0; input < inputs && folders.size() < mostFolders; ++input)
        if (const size_t slash = nameOf(input).rfind('/'); slash != std::string::npos)
            folders.insert(nameOf(input).substr(0, slash));
    for (const std::string_view folder : folders)
        if (m_camera->findText(toQString(folder)) < 0) m_camera->addItem(toQString(folder));
}

void ClockFields::load(std::shared_ptr<const results::ResultSet> rows) {
    m_rows = std::move(rows);
    m_isChanged = false;
    m_loading.start(
        [folder = m_rows->outputFolder()](const Caller&) {
            return results::objects::readSetup(folder).clocks;
        },
        [this](Clocks clocks) {
            // What was typed meanwhile goes first.
            if (m_isChanged)
                m_clocks.merge(clocks);
            else
                m_clocks = std::move(clocks);
            showSetting();
        },
        [this](const Trouble& trouble) { m_summary->setText(translatedMessage(trouble.message)); });
    m_clocks.clear();
    showSetting();
}

void ClockFields::store(const std::function<void()>& then) {
    if (!m_isChanged) return then();
    submit(true, [this, then](const Clocks&) {
        emit stored();
        then();
    });
}

void ClockFields::check(const std::function<void(const Clocks&)>& then) {
    submit(false, then);
}

void ClockFields::submit(bool isStoredHere, const std::function<void(const Clocks&)>& then) {
    m_storing.request(
        [rows = m_rows, typed = m_clocks, isStoredHere](const std::stop_token&) {
            Clocks clocks = results::checkedClocks(typed, *rows);
            if (!isStoredHere) return clocks;
            results::objects::Setup setup = results::objects::readSetup(rows->outputFolder());
            setup.clocks = clocks;
            results::objects::writeSetup(rows->outputFolder(), setup);
            return clocks;
        },
        [this, then, rows = m_rows, typed = m_clocks](const Clocks& checked) {
            if (rows->outputFolder() != m_rows->outputFolder()) return;
            m_isChanged = typed != m_clocks;
            if (!m_isChanged && checked != typed) {
                m_clocks = checked;
                showSetting();
            }
            then(checked);
        },
        [this](const Trouble& trouble) {
            m_summary->setColor(Token::Danger);
            m_summary->setText(translatedMessage(trouble.message));
        });
}

void ClockFields::showSetting() {
    const auto found = m_clocks.find(camera());
    const QSignalBlocker blocker(m_setting);
    m_setting->setText(found == m_clocks.end() ? QString() : toQString(found->second));
    summarise();
}

std::string ClockFields::camera() const {
    const QString text = m_camera->currentText();
    return text == m_camera->itemText(0) ? "" : text.toStdString();
}

void ClockFields::summarise() {
    QStringList parts;
    for (const auto& [path, setting] : m_clocks)
        parts << (path.empty() ? m_camera->itemText(0) : toQString(path)) + ": " + toQString(setting);
    const QString hint =
        tr("If a camera’s clock was wrong, give the time at which it began "
           "(2024-05-01 08:00:00), or what to add (+9h, -1h30m). A time is kept as what it adds.");
    m_summary->setColor(Token::Muted);
    m_summary->setText(parts.empty() ? hint : hint + '\n' + parts.join("; "));
}

}  // namespace framemill::ui
